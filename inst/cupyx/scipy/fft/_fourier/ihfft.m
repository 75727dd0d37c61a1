## Y = cupyx.scipy.fft.ihfft (X, ...)
##
## The inverse of cupyx.scipy.fft.hfft, for real values. The keywords are "n",
## "axis", "norm", "overwrite_x" and "workers": see cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.ihfft ([1 2 3 4])

function Y = ihfft (X, varargin)
  Y = fourier_transform ("ihfft", X, varargin, true);
endfunction
