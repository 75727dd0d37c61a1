## Y = cupyx.scipy.ndimage.convolve1d (X, weights, axis, output, mode, cval, origin)
##
## Convolve X with a vector along "axis", by default the last.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.convolve1d ([2 8 0 4 1], [1 3])

function Y = convolve1d (varargin)
  Y = neighbourhood_filter ("ndimage.convolve1d", varargin);
endfunction
