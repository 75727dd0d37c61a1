## Y = cupyx.scipy.fft.dctn (X, ...)
##
## cupyx.scipy.fft.dct along each of "axes": by default all. Its keywords "n" and
## "axis" are here "s" and "axes", as for cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.dctn ([1 2; 3 4], "norm", "ortho")

function Y = dctn (X, varargin)
  Y = __cpgpu__ ("fft.dctn", X, varargin{:});
endfunction
