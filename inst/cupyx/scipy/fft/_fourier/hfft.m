## Y = cupyx.scipy.fft.hfft (X, ...)
##
## The real transform, of "n" points, of a Hermitian signal whose first half is X.
## The keywords are "n", "axis", "norm", "overwrite_x" and "workers": see
## cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.hfft ([1 2 3 4])

function Y = hfft (X, varargin)
  Y = fourier_transform ("hfft", X, varargin, true);
endfunction
