## [SI, CI] = cupyx.scipy.special.sici (Z)
##
## The sine and cosine integrals.  For a negative real Z, CI is the real part.
##
## Example:
##   [si, ci] = cupyx.scipy.special.sici ([0.5 3])

function varargout = sici (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.sici", varargin{:});
endfunction
