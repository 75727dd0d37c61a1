## Y = cupyx.scipy.fft.fftn (X, ...)
##
## The discrete Fourier transform over "axes", which must differ: by default all,
## or as many of the last as "s" has entries. X is first cut or padded with zeros
## to the lengths "s", in which -1 keeps a length. The keywords are "s", "axes",
## and then as for cupyx.scipy.fft.fft.
##
## Example:
##   cupyx.scipy.fft.fftn ([1 2; 3 4])

function Y = fftn (X, varargin)
  Y = fourier_transform ("fftn", X, varargin, true);
endfunction
