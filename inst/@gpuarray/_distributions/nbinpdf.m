## Y = nbinpdf (X, N, PS)
##
## The chance of X failures before success N, where each trial has the chance
## PS, on the device, as the statistics package gives it.
##
## Example:
##   nbinpdf (gpuarray (0:3), 3, 0.25)

function y = nbinpdf (varargin)
  y = __cpgpu_statistics__.distribution ("nbinpdf", varargin);
endfunction
