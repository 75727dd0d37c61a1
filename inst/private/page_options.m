## Whether each of WORDS is among the options GIVEN.  The first two are
## "vector" and "matrix", which exclude each other.

function varargout = page_options (caller, given, words)
  if (! iscellstr (given) || ! all (ismember (lower (given), words)))
    error ('%s: an option must be one of "%s"', caller, strjoin (words, '", "'));
  endif
  varargout = num2cell (ismember (words, lower (given)));
  if (varargout{1} && varargout{2})
    error ('%s: give only one of "vector" and "matrix"', caller);
  endif
endfunction
