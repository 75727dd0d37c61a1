## Y = cupyx.scipy.ndimage.white_tophat (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## X less its opening.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.white_tophat (magic (5), [2 3])

function Y = white_tophat (varargin)
  Y = neighbourhood_filter ("ndimage.white_tophat", varargin);
endfunction
