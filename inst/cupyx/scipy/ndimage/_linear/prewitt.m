## Y = cupyx.scipy.ndimage.prewitt (X, axis, output, mode, cval)
##
## The central difference along "axis", by default the last, smoothed with [1 1
## 1] along the others.  The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.prewitt (magic (4), 0)

function Y = prewitt (varargin)
  Y = neighbourhood_filter ("ndimage.prewitt", varargin);
endfunction
