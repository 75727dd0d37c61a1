## Y = cupyx.scipy.ndimage.binary_closing (X, structure, iterations, output, origin, mask,
##       border_value, brute_force, axes)
##
## The erosion of the dilation.  The arguments are as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_closing (magic (6) > 10, ones (2))

function Y = binary_closing (varargin)
  Y = neighbourhood_filter ("ndimage.binary_closing", varargin);
endfunction
