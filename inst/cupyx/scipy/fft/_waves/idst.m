## Y = cupyx.scipy.fft.idst (X, ...)
##
## The inverse of cupyx.scipy.fft.dst of the same "type" and "norm", with the same
## keywords.
##
## Example:
##   cupyx.scipy.fft.idst ([1 2 3 4], "norm", "ortho")

function Y = idst (X, varargin)
  Y = __cpgpu__ ("fft.idst", X, varargin{:});
endfunction
