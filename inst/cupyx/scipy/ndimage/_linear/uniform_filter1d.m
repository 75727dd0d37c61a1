## Y = cupyx.scipy.ndimage.uniform_filter1d (X, size, axis, output, mode, cval, origin)
##
## The mean of "size" elements along "axis", by default the last.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.uniform_filter1d ([2 8 0 4 1], 3)

function Y = uniform_filter1d (varargin)
  Y = neighbourhood_filter ("ndimage.uniform_filter1d", varargin);
endfunction
