## Y = cupyx.scipy.fft.irfftn (X, ...)
##
## The inverse of cupyx.scipy.fft.rfftn. "s" has the lengths of the real result.
## The keywords are "s", "axes", "norm", "overwrite_x" and "workers": see
## cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.irfftn ([1 2; 3 4])

function Y = irfftn (X, varargin)
  Y = fourier_transform ("irfftn", X, varargin, true);
endfunction
