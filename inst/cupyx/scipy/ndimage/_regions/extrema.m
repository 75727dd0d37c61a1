## [LO, HI, P, Q] = cupyx.scipy.ndimage.extrema (X, "labels", L, "index", K)
##
## The results of minimum, maximum, minimum_position and maximum_position.
##
## Example:
##   [lo, hi, p, q] = cupyx.scipy.ndimage.extrema ([1 3 0; 0 5 2])

function varargout = extrema (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("cupyx.scipy.ndimage.extrema", varargin{:});
endfunction
