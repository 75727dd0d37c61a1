## X = gaminv (P, A, B)
##
## The quantiles of the gamma distribution with the shape A and the scale B, on
## the device, as the statistics package gives them.
##
## Example:
##   gaminv (gpuarray ([0.1 0.9]), 2, 3)

function x = gaminv (varargin)
  x = __cpgpu_statistics__.distribution ("gaminv", varargin);
endfunction
