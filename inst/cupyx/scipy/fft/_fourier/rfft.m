## Y = cupyx.scipy.fft.rfft (X, ...)
##
## cupyx.scipy.fft.fft of real values, with only the first floor (n / 2) + 1
## frequencies. The keywords are "n", "axis", "norm", "overwrite_x" and "workers":
## see cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.rfft ([1 2 3 4])

function Y = rfft (X, varargin)
  Y = fourier_transform ("rfft", X, varargin, true);
endfunction
