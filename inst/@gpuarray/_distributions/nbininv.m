## X = nbininv (P, N, PS)
##
## The quantiles of the negative binomial distribution, on the device, as the
## statistics package gives them.
##
## Example:
##   nbininv (gpuarray ([0.1 0.9]), 3, 0.25)

function x = nbininv (varargin)
  x = __cpgpu_statistics__.distribution ("nbininv", varargin);
endfunction
