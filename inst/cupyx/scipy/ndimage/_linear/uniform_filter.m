## Y = cupyx.scipy.ndimage.uniform_filter (X, size, output, mode, cval, origin, axes)
##
## The mean of "size" (3) elements along each of "axes" in turn.  "size",
## "origin" and, as a cell, "mode" may differ for each axis.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.uniform_filter (magic (5), [3 2])

function Y = uniform_filter (varargin)
  Y = neighbourhood_filter ("ndimage.uniform_filter", varargin);
endfunction
