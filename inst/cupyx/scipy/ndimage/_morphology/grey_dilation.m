## Y = cupyx.scipy.ndimage.grey_dilation (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The greatest element of each reflected window, plus the heights "structure"
## if those are given.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.grey_dilation (magic (5), [2 3])

function Y = grey_dilation (varargin)
  Y = neighbourhood_filter ("ndimage.grey_dilation", varargin);
endfunction
