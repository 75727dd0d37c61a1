## X = tinv (P, DF)
##
## The quantiles of Student's t distribution, on the device, as the statistics
## package gives them.
##
## Example:
##   tinv (gpuarray ([0.1 0.975]), 5)

function x = tinv (varargin)
  x = __cpgpu_statistics__.distribution ("tinv", varargin);
endfunction
