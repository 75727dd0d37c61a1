## Y = cupyx.scipy.fft.ifftshift (X, ...)
##
## The inverse of cupyx.scipy.fft.fftshift, over "axes": by default all.
##
## Example:
##   cupyx.scipy.fft.ifftshift ([0 1 2 -2 -1])

function Y = ifftshift (X, varargin)
  Y = shift_by_half ("cupyx.scipy.fft.ifftshift", X, varargin, -1);
endfunction
