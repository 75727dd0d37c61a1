## P = fcdf (X, DF1, DF2, "upper")
##
## The F distribution function, or its complement, on the device, as the
## statistics package gives it.
##
## Example:
##   fcdf (gpuarray ([1 4]), 3, 8)

function p = fcdf (varargin)
  p = __cpgpu_statistics__.distribution ("fcdf", varargin);
endfunction
