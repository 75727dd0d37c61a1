## X = finv (P, DF1, DF2)
##
## The quantiles of the F distribution, on the device, as the statistics package
## gives them.
##
## Example:
##   finv (gpuarray ([0.5 0.95]), 3, 8)

function x = finv (varargin)
  x = __cpgpu_statistics__.distribution ("finv", varargin);
endfunction
