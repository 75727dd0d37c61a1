## Y = cupyx.scipy.fft.irfft (X, ...)
##
## The inverse of cupyx.scipy.fft.rfft: "n" real values, by default 2 * (m - 1)
## from m frequencies. The keywords are "n", "axis", "norm", "overwrite_x" and
## "workers": see cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.irfft ([1 2 3 4])

function Y = irfft (X, varargin)
  Y = fourier_transform ("irfft", X, varargin, true);
endfunction
