## Y = cupyx.scipy.ndimage.correlate1d (X, weights, axis, output, mode, cval, origin)
##
## Correlate X with a vector along "axis", by default the last.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.correlate1d (magic (4), [-1 0 1], "axis", 0)

function Y = correlate1d (varargin)
  Y = neighbourhood_filter ("ndimage.correlate1d", varargin);
endfunction
