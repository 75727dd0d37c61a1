## [VALUE1, ...] = read_keywords (CALLER, GIVEN, NAME1, DEFAULT1, ...)
##
## Read the optional arguments GIVEN of cp.CALLER: first in the order of the
## names, then as name-value pairs.  Text is taken by position only where the
## default is text.  A value of "dtype" is checked and given its proper name,
## and there [] means the default.

function varargout = read_keywords (caller, given, varargin)
  names = varargin(1:2:end);
  varargout = varargin(2:2:end);
  count = numel (given);
  places = zeros (size (names));
  k = 1;
  while (k <= min (count, numel (names)) && is_value (given, k, names, varargout{k}))
    places(k) = k;
    k += 1;
  endwhile
  for k = k:2:count
    if (! ischar (given{k}))
      error ("%s: expected a keyword: %s", full_name_of (caller), listed (names));
    endif
    which = strcmp (given{k}, names);
    if (! any (which) && k < count && is_idle (caller, given{k:k + 1}))
      continue;
    elseif (! any (which))
      error ("%s: unknown keyword \"%s\"; the keywords are %s",
             full_name_of (caller), given{k}, listed (names));
    elseif (k == count)
      error ("%s: \"%s\" has no value", full_name_of (caller), given{k});
    elseif (places(which))
      error ("%s: \"%s\" is given twice", full_name_of (caller), given{k});
    endif
    places(which) = k + 1;
  endfor
  for k = find (places)
    if (! strcmp (names{k}, "dtype"))
      varargout(k) = given(places(k));
    elseif (! isempty (given{places(k)}))
      varargout{k} = __cpgpu_dtype__ (caller, given{places(k)});
    endif
  endfor
endfunction

## Text that a lone value follows, where only pairs may, is a misspelt keyword.
function answer = is_value (given, k, names, default)
  answer = ! ischar (given{k});
  if (! answer && (ischar (default) || strcmp (names{k}, "dtype")))
    answer = ! any (strcmp (given{k}, [names, {"out", "like", "device", "subok"}])) ...
             && ! (k == numel (names) && numel (given) == k + 1);
  endif
endfunction

## NumPy's keywords about the result's memory pass, if they leave that as it is.
function answer = is_idle (caller, keyword, value)
  answer = (any (strcmp (keyword, {"subok", "overwrite_input"}))
            || (any (strcmp (keyword, {"out", "like", "device"})) && is_none (value)));
  if (! answer && strcmp (keyword, "out"))
    error ('%s: arrays are values, so there is no "out"; use the result', full_name_of (caller));
  endif
endfunction

function text = listed (names)
  text = ["\"", strjoin(names, "\", \""), "\""];
endfunction
