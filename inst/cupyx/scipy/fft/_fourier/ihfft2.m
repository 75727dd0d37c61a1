## Y = cupyx.scipy.fft.ihfft2 (X, ...)
##
## cupyx.scipy.fft.ihfftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.ihfft2 ([1 2; 3 4])

function Y = ihfft2 (X, varargin)
  Y = fourier_transform ("ihfft2", X, varargin, true);
endfunction
