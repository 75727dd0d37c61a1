## YES = isaUnderlying (X, NAME)
##
## Return true if the elements of X are of class NAME, which may also be
## "numeric", "float" or "integer".
##
## Example:
##   isaUnderlying (gpuarray (single (1)), "single")
##
## See also: underlyingType, isa.

function yes = isaUnderlying (x, name)
  if (! (ischar (name) || iscellstr (name)))
    error ("isaUnderlying: NAME must be a string or a cell of strings");
  elseif (isgpuarray (x))
    x = feval (underlyingType (x), 0);
  endif
  yes = isa (x, name);
endfunction
