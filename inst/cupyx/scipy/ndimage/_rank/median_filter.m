## Y = cupyx.scipy.ndimage.median_filter (X, size, footprint, output, mode, cval, origin, axes)
##
## The median of each window: of an even number, the upper middle one.  The
## window is a box of "size", or the true elements of "footprint". The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.median_filter (magic (5), 3)

function Y = median_filter (varargin)
  Y = neighbourhood_filter ("ndimage.median_filter", varargin);
endfunction
