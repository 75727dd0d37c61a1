## Y = cupyx.scipy.fft.ifft2 (X, ...)
##
## cupyx.scipy.fft.ifftn, by default over the last two axes.
##
## Example:
##   cupyx.scipy.fft.ifft2 ([1 2; 3 4])

function Y = ifft2 (X, varargin)
  Y = fourier_transform ("ifft2", X, varargin, true);
endfunction
