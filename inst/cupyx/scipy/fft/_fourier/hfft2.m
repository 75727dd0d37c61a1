## Y = cupyx.scipy.fft.hfft2 (X, ...)
##
## cupyx.scipy.fft.hfftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.hfft2 ([1 2; 3 4])

function Y = hfft2 (X, varargin)
  Y = fourier_transform ("hfft2", X, varargin, true);
endfunction
