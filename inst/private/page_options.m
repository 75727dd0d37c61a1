## Whether each of WORDS is among the options GIVEN.  The first two are
## "vector" and "matrix", which exclude each other.

function varargout = page_options (caller, given, words)
  varargout = num2cell (false (size (words)));
  if (isempty (given))
    return;
  endif
  known = false (size (given));
  for k = 1:numel (words)
    matches = strcmpi (given, words{k});
    varargout{k} = any (matches);
    known |= matches;
  endfor
  if (! all (known))
    error ('%s: an option must be one of "%s"', caller, strjoin (words, '", "'));
  elseif (varargout{1} && varargout{2})
    error ('%s: give only one of "vector" and "matrix"', caller);
  endif
endfunction
