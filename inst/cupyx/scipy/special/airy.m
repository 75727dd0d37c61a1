## [AI, AIP, BI, BIP] = cupyx.scipy.special.airy (Z)
##
## The Airy functions Ai and Bi, each followed by its derivative.
##
## Example:
##   [ai, aip, bi, bip] = cupyx.scipy.special.airy ([-2 0 1])

function varargout = airy (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.airy", varargin{:});
endfunction
