## Y = cupyx.scipy.ndimage.grey_opening (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The dilation of the erosion.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.grey_opening (magic (5), [2 3])

function Y = grey_opening (varargin)
  Y = neighbourhood_filter ("ndimage.grey_opening", varargin);
endfunction
