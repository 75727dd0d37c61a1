## [AI, AIP, BI, BIP] = cupyx.scipy.special.airye (Z)
##
## The results of airy, scaled: Ai and Ai' by exp (T), and Bi and Bi' by
## exp (-abs (real (T))), where T is 2/3 * Z * sqrt (Z).  For a negative real Z
## the first two are NaN.
##
## Example:
##   [ai, aip, bi, bip] = cupyx.scipy.special.airye ([0 200])

function varargout = airye (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.special.airye", varargin{:});
endfunction
