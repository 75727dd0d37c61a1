## Y = cupyx.scipy.ndimage.binary_opening (X, structure, iterations, output, origin, mask,
##       border_value, brute_force, axes)
##
## The dilation of the erosion.  The arguments are as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_opening (magic (6) > 10, ones (2))

function Y = binary_opening (varargin)
  Y = neighbourhood_filter ("ndimage.binary_opening", varargin);
endfunction
