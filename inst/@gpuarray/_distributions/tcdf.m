## P = tcdf (X, DF, "upper")
##
## Student's t distribution function, or its complement, on the device, as the
## statistics package gives it.
##
## Example:
##   tcdf (gpuarray ([-1 2]), 5)

function p = tcdf (varargin)
  p = __cpgpu_statistics__.distribution ("tcdf", varargin);
endfunction
