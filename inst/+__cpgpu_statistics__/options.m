## OPTIONS = __cpgpu_statistics__.options (CALLER, PAIRS, NAME1, DEFAULT1, ...)
##
## Read the cell PAIRS of names and values as MATLAB does: in either case, and
## cut short if that leaves no doubt.  A DEFAULT that is a cell lists the words
## that the value may be, of which the first is the default.

function chosen = options (caller, pairs, varargin)
  names = varargin(1:2:end);
  defaults = varargin(2:2:end);
  if (mod (numel (pairs), 2))
    error ("%s: options must be pairs of a name and a value", caller);
  endif
  values = defaults;
  for k = find (cellfun ("iscell", defaults))
    values(k) = defaults{k}(1);
  endfor
  for k = 1:2:numel (pairs)
    n = place_of (caller, "an option", pairs{k}, names);
    values(n) = pairs(k+1);
    if (iscell (defaults{n}))
      values(n) = defaults{n}(place_of (caller, names{n}, pairs{k+1}, defaults{n}));
    endif
  endfor
  chosen = cell2struct (values, names, 2);
endfunction

function k = place_of (caller, what, word, words)
  k = [];
  if (ischar (word) && isrow (word) && ! isempty (word))
    k = find (strcmpi (word, words));
    if (isempty (k))
      k = find (strncmpi (word, words, numel (word)));
    endif
  endif
  if (! isscalar (k))
    error ('%s: %s must be one of "%s"', caller, what, strjoin (words, '", "'));
  endif
endfunction
