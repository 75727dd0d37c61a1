## Y = cupyx.scipy.fft.ihfftn (X, ...)
##
## The inverse of cupyx.scipy.fft.hfftn, for real values. The keywords are "s",
## "axes", "norm", "overwrite_x" and "workers": see cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.ihfftn ([1 2; 3 4])

function Y = ihfftn (X, varargin)
  Y = fourier_transform ("ihfftn", X, varargin, true);
endfunction
