## P = poisscdf (X, LAMBDA, "upper")
##
## Poisson's distribution function, or its complement, on the device, as the
## statistics package gives it.
##
## Example:
##   poisscdf (gpuarray (0:3), 2.5)

function p = poisscdf (varargin)
  p = __cpgpu_statistics__.distribution ("poisscdf", varargin);
endfunction
