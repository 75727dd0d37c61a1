## Y = cupyx.scipy.fft.irfft2 (X, ...)
##
## cupyx.scipy.fft.irfftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.irfft2 ([1 2; 3 4])

function Y = irfft2 (X, varargin)
  Y = fourier_transform ("irfft2", X, varargin, true);
endfunction
