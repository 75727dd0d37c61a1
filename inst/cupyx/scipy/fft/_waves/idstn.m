## Y = cupyx.scipy.fft.idstn (X, ...)
##
## The inverse of cupyx.scipy.fft.dstn of the same "type" and "norm", with the same
## keywords.
##
## Example:
##   cupyx.scipy.fft.idstn ([1 2; 3 4], "norm", "ortho")

function Y = idstn (X, varargin)
  Y = __cpgpu__ ("fft.idstn", X, varargin{:});
endfunction
