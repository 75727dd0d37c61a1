## Y = cupyx.scipy.fft.rfft2 (X, ...)
##
## cupyx.scipy.fft.rfftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.rfft2 ([1 2; 3 4])

function Y = rfft2 (X, varargin)
  Y = fourier_transform ("rfft2", X, varargin, true);
endfunction
