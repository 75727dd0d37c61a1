## Y = cupyx.scipy.ndimage.morphological_gradient (X, size, footprint, structure, output, mode,
##       cval, origin, axes)
##
## The dilation less the erosion.  As in SciPy, it has the dtype of X whatever
## "output" is.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.morphological_gradient (magic (5), [2 3])

function Y = morphological_gradient (varargin)
  Y = neighbourhood_filter ("ndimage.morphological_gradient", varargin);
endfunction
