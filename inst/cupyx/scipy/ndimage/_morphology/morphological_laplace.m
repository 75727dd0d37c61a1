## Y = cupyx.scipy.ndimage.morphological_laplace (X, size, footprint, structure, output, mode,
##       cval, origin, axes)
##
## The dilation plus the erosion, less twice X. As in SciPy, it has the dtype of
## X whatever "output" is.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.morphological_laplace (magic (5), [2 3])

function Y = morphological_laplace (varargin)
  Y = neighbourhood_filter ("ndimage.morphological_laplace", varargin);
endfunction
