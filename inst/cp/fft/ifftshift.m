## Y = cp.fft.ifftshift (X, ...)
##
## The inverse of cp.fft.fftshift, over "axes": by default all.
##
## Example:
##   cp.fft.ifftshift ([-2 -1 0 1 2])

function Y = ifftshift (X, varargin)
  Y = shift_by_half ("fft.ifftshift", X, varargin, -1);
endfunction
