## [VALUES, IS_BAD] = numbers_in (FIELDS, DTYPE)
##
## The host numbers that a cell of strings spell as Python does, in its shape, and
## which strings spell none that DTYPE holds.  Those give 0.

function [values, is_bad] = numbers_in (fields, dtype)
  size_of = '((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)';
  switch (dtype(1))
    case "f"
      pattern = ['[-+]?', size_of];
    case "c"
      pattern = ['[-+]?', size_of, '(j|(\+-?|-)', size_of, 'j)?'];
      pattern = [pattern, '|\(', pattern, '\)'];
    otherwise
      pattern = '[-+]?\d+';
  endswitch
  is_bad = false (size (fields));
  values = zeros (size (fields));
  if (isempty (fields))
    return;
  endif
  ## Octave's own readers take "1,5" and "1-2" for numbers, so the spelling is checked first.
  lines = @(fields) lower ([[fields(:)'; repmat({"\n"}, 1, numel (fields))]{:}]);
  text = lines (fields);
  starts = regexp (text, ['^(?![ \t]*(', pattern, ')[ \t]*$)[^\n]*\n'], "start", "lineanchors");
  if (! isempty (starts))
    is_bad(lookup ([1, find(text == "\n") + 1], starts)) = true;
    fields(is_bad) = {"0"};
    text = lines (fields);
  endif
  text = strrep (text(! any (text == " \t()"', 1)), "inity", "");
  if (dtype(1) == "c")
    text = regexprep (strrep (text, "+-", "-"), {'^([^j\n]+)$', '(?<=[^e\s])([-+])', '^(\S+j)$'},
                      {'$1+0', ' $1', '0 $1'}, "lineanchors");
    parts = reals_in (strrep (text, "j", ""));
    values = reshape (complex (parts(1:2:end), parts(2:2:end)), size (fields));
  elseif (dtype(1) == "f")
    values(:) = reals_in (text);
  else
    [values, is_outside] = integers_in (text, strrep (dtype, "bool", "int64"));
    values = reshape (values, size (fields));
    is_bad(is_outside) = true;
  endif
endfunction

## sscanf stops at a number that overflows.
function values = reals_in (text)
  [values, ~, failure] = sscanf (text, "%f");
  if (! isempty (failure) || any (abs (values) == realmax))
    words = ostrsplit (text, " \n", true)';
    values = str2double (words);
    is_huge = isnan (values) & ! endsWith (words, "nan");
    values(is_huge) = Inf * (1 - 2 * startsWith (words(is_huge), "-"));
  endif
endfunction

function [values, is_outside] = integers_in (text, dtype)
  near = reals_in (text);
  values = cast (near, dtype);
  is_outside = near < intmin (dtype) | near > intmax (dtype);
  long = find (abs (near) >= flintmax ());
  if (isempty (long) || sizeof (values(1)) < 8)
    return;
  endif
  ## Past 2^53, the last nine digits are read apart from the others.
  words = regexprep (ostrsplit (text, "\n", true)(long), '(\d{9})$', ' $1');
  halves = reshape (reals_in (sprintf ("%s\n", words{:})), 2, []);
  [upper_half, lower_half] = deal (halves(1,:)', sign (halves(1,:)') .* halves(2,:)');
  leading = cast (upper_half, dtype) * 1e9;
  values(long) = leading + lower_half;
  is_outside(long) = leading / 1e9 != upper_half | mod (leading, 1e9) != 0 ...
                     | values(long) - leading != lower_half;
endfunction
