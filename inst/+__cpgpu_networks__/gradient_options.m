## Takes dlgradient's options off its variables, and gives how the tape is to be read.
## TEXTS are those of all its arguments: to Octave, MATLAB's Name=value is an
## assignment, of which only the value is passed.

function [variables, how] = gradient_options (variables, texts)
  names = {"EnableHigherDerivatives", "RetainData"};
  chosen = [false, false];
  texts = cellstr (texts)(2:end);
  has_texts = numel (texts) == numel (variables);
  while (numel (variables) > 1)
    [last, name] = deal (numel (variables), "");
    if (has_texts)
      name = regexp (texts{last}, '^[A-Z]\w*(?= = )', "match", "once");
    endif
    taken = 1 + isempty (name);
    if (taken == 2 && ! ischar (variables{last - 1}))
      break;
    elseif (taken == 2)
      name = variables{last - 1};
    endif
    option = strncmpi (name, names, max (numel (name), 1));
    value = variables{last};
    if (! any (option))
      error ('dlgradient: there is no option "%s"', name);
    elseif (! (isscalar (value) && (islogical (value) || isnumeric (value)) && any (value == [0 1])))
      error ('dlgradient: "%s" must be true or false', names{option});
    endif
    chosen(option) = value;
    variables(last - taken + 1:last) = [];
  endwhile
  how = merge (chosen(1), "trace", "keep");
endfunction
