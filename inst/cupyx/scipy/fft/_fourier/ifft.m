## Y = cupyx.scipy.fft.ifft (X, ...)
##
## The inverse of cupyx.scipy.fft.fft. The keywords are "n", "axis", "norm",
## "overwrite_x" and "workers": see cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.ifft ([1 2 3 4])

function Y = ifft (X, varargin)
  Y = fourier_transform ("ifft", X, varargin, true);
endfunction
