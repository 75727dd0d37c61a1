## X = betainv (P, A, B)
##
## The quantiles of the beta distribution, on the device, as the statistics
## package gives them.
##
## Example:
##   betainv (gpuarray ([0.1 0.9]), 2, 3)

function x = betainv (varargin)
  x = __cpgpu_statistics__.distribution ("betainv", varargin);
endfunction
