## Read Python's arguments.  Those in GIVEN fill the fields of DEFAULTS in order, the first REQUIRED
## of them always, until a field's name begins the pairs of names and values.  A field whose default
## is a string or a cell takes text, and a cell gets one string for each line.

function values = keywords (who, given, required, values)
  names = fieldnames (values);
  defaults = values;
  if (numel (given) < required)
    error ("Octave:invalid-fun-call", "%s: needs %s", who, strjoin (names(1:required)', ", "));
  endif
  k = 1;
  while (k <= min (numel (given), numel (names))
         && (k <= required || k == numel (given) || ! is_name (given{k}, values)))
    values.(names{k}) = given{k};
    k++;
  endwhile
  for k = k:2:numel (given)
    if (k == numel (given) || ! is_name (given{k}, values))
      error ("%s: expected a keyword and its value; the keywords are %s", who,
             strjoin (names(required+1:end)', ", "));
    endif
    values.(given{k}) = given{k+1};
  endfor
  for [default, name] = defaults
    if (ischar (default))
      values.(name) = strjoin (text_lines (who, name, values.(name)), "\n");
    elseif (iscell (default))
      values.(name) = ostrsplit (strjoin (text_lines (who, name, values.(name)), "\n"), "\n", true);
      values.(name) = values.(name)(:)';
    endif
  endfor
endfunction

function yes = is_name (value, values)
  yes = ischar (value) && isrow (value) && isfield (values, value);
endfunction

function lines = text_lines (who, name, value)
  if (isempty (value))
    value = {};
  elseif (ischar (value) && ismatrix (value))
    value = cellstr (value);
  endif
  if (! iscellstr (value) || any (cellfun ("size", value, 1) > 1) || any ([value{:}] == "\0"))
    error ("%s: %s must be a string, or a cell of strings", who, name);
  endif
  lines = cellfun (@__u8_validate__, value(:)', "UniformOutput", false);
endfunction
