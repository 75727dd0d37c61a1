## [SHI, CHI] = cupyx.scipy.special.shichi (Z)
##
## The hyperbolic sine and cosine integrals.  For a negative real Z, CHI is the
## real part.
##
## Example:
##   [shi, chi] = cupyx.scipy.special.shichi ([0.5 3])

function varargout = shichi (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.shichi", varargin{:});
endfunction
