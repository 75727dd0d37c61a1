## Y = cupyx.scipy.ndimage.maximum_filter (X, size, footprint, output, mode, cval, origin, axes)
##
## The greatest element of each window.  The window is a box of "size", or the
## true elements of "footprint". The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.maximum_filter (magic (5), 3)

function Y = maximum_filter (varargin)
  Y = neighbourhood_filter ("ndimage.maximum_filter", varargin);
endfunction
