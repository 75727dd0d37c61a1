## Y = cupyx.scipy.fft.hfftn (X, ...)
##
## The real transform of a Hermitian signal, of which X has the first half along
## the last of "axes". The keywords are "s", "axes", "norm", "overwrite_x" and
## "workers": see cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.hfftn ([1 2; 3 4])

function Y = hfftn (X, varargin)
  Y = fourier_transform ("hfftn", X, varargin, true);
endfunction
