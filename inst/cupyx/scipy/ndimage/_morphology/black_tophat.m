## Y = cupyx.scipy.ndimage.black_tophat (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The closing of X, less X. The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.black_tophat (magic (5), [2 3])

function Y = black_tophat (varargin)
  Y = neighbourhood_filter ("ndimage.black_tophat", varargin);
endfunction
