## NAME = classUnderlying (X)
##
## MATLAB's older name for underlyingType.
##
## Example:
##   classUnderlying (gpuarray (int8 (1)))
##
## See also: underlyingType.

function name = classUnderlying (x)
  name = underlyingType (x);
endfunction
