## NAME = underlyingType (X)
##
## Return the class of the elements of X, which is class (gather (X)), without
## reading them.
##
## Example:
##   underlyingType (gpuarray (single (1)))
##
## See also: classUnderlying, isaUnderlying.

function name = underlyingType (x)
  if (isgpuarray (x))
    name = __cpgpu__ ("underlying_class", x);
  else
    name = class (x);
  endif
endfunction
