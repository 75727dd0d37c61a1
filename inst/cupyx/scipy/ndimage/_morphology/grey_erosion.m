## Y = cupyx.scipy.ndimage.grey_erosion (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The least element of each window, less the heights "structure" if those are
## given.  Integers wrap.  The window is a box of "size", or the true elements
## of "footprint". The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.grey_erosion (magic (5), [2 3])

function Y = grey_erosion (varargin)
  Y = neighbourhood_filter ("ndimage.grey_erosion", varargin);
endfunction
