## Y = cupyx.scipy.fft.rfftn (X, ...)
##
## cupyx.scipy.fft.fftn of real values, with only the first floor (n / 2) + 1
## frequencies along the last of "axes". The keywords are "s", "axes", "norm",
## "overwrite_x" and "workers": see cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.rfftn ([1 2; 3 4])

function Y = rfftn (X, varargin)
  Y = fourier_transform ("rfftn", X, varargin, true);
endfunction
