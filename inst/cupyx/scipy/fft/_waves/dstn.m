## Y = cupyx.scipy.fft.dstn (X, ...)
##
## cupyx.scipy.fft.dst along each of "axes": by default all. Its keywords "n" and
## "axis" are here "s" and "axes", as for cupyx.scipy.fft.fftn.
##
## Example:
##   cupyx.scipy.fft.dstn ([1 2; 3 4], "norm", "ortho")

function Y = dstn (X, varargin)
  Y = __cpgpu__ ("fft.dstn", X, varargin{:});
endfunction
