## Y = cupyx.scipy.fft.fftshift (X, ...)
##
## X with the zero frequency moved to the middle of each of "axes": by default all.
##
## Example:
##   cupyx.scipy.fft.fftshift ([0 1 2 -2 -1])

function Y = fftshift (X, varargin)
  Y = shift_by_half ("cupyx.scipy.fft.fftshift", X, varargin, 1);
endfunction
