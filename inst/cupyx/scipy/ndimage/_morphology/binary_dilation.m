## Y = cupyx.scipy.ndimage.binary_dilation (X, structure, iterations, mask, output, border_value,
##       origin, brute_force, axes)
##
## Whether X is true under any of the reflected "structure". The arguments are
## as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_dilation (magic (6) > 10)

function Y = binary_dilation (varargin)
  Y = neighbourhood_filter ("ndimage.binary_dilation", varargin);
endfunction
