## Y = cupyx.scipy.fft.idctn (X, ...)
##
## The inverse of cupyx.scipy.fft.dctn of the same "type" and "norm", with the same
## keywords.
##
## Example:
##   cupyx.scipy.fft.idctn ([1 2; 3 4], "norm", "ortho")

function Y = idctn (X, varargin)
  Y = __cpgpu__ ("fft.idctn", X, varargin{:});
endfunction
