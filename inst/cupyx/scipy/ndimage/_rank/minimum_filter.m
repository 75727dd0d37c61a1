## Y = cupyx.scipy.ndimage.minimum_filter (X, size, footprint, output, mode, cval, origin, axes)
##
## The least element of each window.  The window is a box of "size", or the true
## elements of "footprint". The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.minimum_filter (magic (5), 3)

function Y = minimum_filter (varargin)
  Y = neighbourhood_filter ("ndimage.minimum_filter", varargin);
endfunction
