## Y = cp.fft.fftshift (X, ...)
##
## X with the zero frequency moved to the middle of each of "axes": by default
## all.
##
## Example:
##   cp.fft.fftshift (cp.fft.fftfreq (5))

function Y = fftshift (X, varargin)
  Y = shift_by_half ("fft.fftshift", X, varargin, 1);
endfunction
