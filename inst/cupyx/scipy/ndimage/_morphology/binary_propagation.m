## Y = cupyx.scipy.ndimage.binary_propagation (X, structure, mask, output, border_value, origin,
##       axes)
##
## Dilate X within "mask" until nothing changes.  The arguments are as for
## binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_propagation (eye (5), "mask", magic (5) > 10)

function Y = binary_propagation (varargin)
  Y = neighbourhood_filter ("ndimage.binary_propagation", varargin);
endfunction
