## Y = binopdf (X, N, PS)
##
## The chance of X successes in N trials that each have the chance PS, on the
## device, as the statistics package gives it.
##
## Example:
##   binopdf (gpuarray (0:3), 3, 0.25)

function y = binopdf (varargin)
  y = __cpgpu_statistics__.distribution ("binopdf", varargin);
endfunction
