## Y = cupyx.scipy.fft.idct (X, ...)
##
## The inverse of cupyx.scipy.fft.dct of the same "type" and "norm", with the same
## keywords.
##
## Example:
##   cupyx.scipy.fft.idct ([1 2 3 4], "norm", "ortho")

function Y = idct (X, varargin)
  Y = __cpgpu__ ("fft.idct", X, varargin{:});
endfunction
