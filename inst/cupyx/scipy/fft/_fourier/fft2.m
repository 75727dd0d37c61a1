## Y = cupyx.scipy.fft.fft2 (X, ...)
##
## cupyx.scipy.fft.fftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.fft2 ([1 2; 3 4])

function Y = fft2 (X, varargin)
  Y = fourier_transform ("fft2", X, varargin, true);
endfunction
