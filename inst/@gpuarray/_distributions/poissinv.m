## X = poissinv (P, LAMBDA)
##
## The quantiles of Poisson's distribution, on the device, as the statistics
## package gives them.
##
## Example:
##   poissinv (gpuarray ([0.1 0.9]), 2.5)

function x = poissinv (varargin)
  x = __cpgpu_statistics__.distribution ("poissinv", varargin);
endfunction
