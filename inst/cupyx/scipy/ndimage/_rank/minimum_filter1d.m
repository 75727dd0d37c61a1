## Y = cupyx.scipy.ndimage.minimum_filter1d (X, size, axis, output, mode, cval, origin)
##
## The least of "size" elements along "axis", by default the last.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.minimum_filter1d ([2 8 0 4 1], 3)

function Y = minimum_filter1d (varargin)
  Y = neighbourhood_filter ("ndimage.minimum_filter1d", varargin);
endfunction
