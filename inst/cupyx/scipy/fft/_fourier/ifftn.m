## Y = cupyx.scipy.fft.ifftn (X, ...)
##
## The inverse of cupyx.scipy.fft.fftn. The keywords are "s", "axes", "norm",
## "overwrite_x" and "workers": see cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.ifftn ([1 2; 3 4])

function Y = ifftn (X, varargin)
  Y = fourier_transform ("ifftn", X, varargin, true);
endfunction
