## [SN, CN, DN, PH] = cupyx.scipy.special.ellipj (U, M)
##
## Jacobi's elliptic functions of U, and its amplitude, for M from 0 to 1.
##
## Example:
##   [sn, cn, dn, ph] = cupyx.scipy.special.ellipj ([0.5 3], 0.25)

function varargout = ellipj (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.ellipj", varargin{:});
endfunction
