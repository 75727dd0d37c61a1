## Y = cupyx.scipy.ndimage.grey_closing (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The erosion of the dilation.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.grey_closing (magic (5), [2 3])

function Y = grey_closing (varargin)
  Y = neighbourhood_filter ("ndimage.grey_closing", varargin);
endfunction
