## Y = cupyx.scipy.ndimage.binary_propagation (X, structure, mask, output, border_value, origin,
##       axes)
##
## Dilate X within "mask" until nothing changes.  The arguments are as for
## binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_propagation (eye (5), "mask", magic (5) > 10)

function Y = binary_propagation (X, varargin)
  name = "cupyx.scipy.ndimage.binary_propagation";
  [structure, mask, ~, border, origin, axes] = ...
    read_keywords (name, varargin, "structure", [], "mask", [], "output", "", "border_value", 0,
                   "origin", 0, "axes", []);
  [X, axes, structure] = near_truths (name, X, axes, structure);
  Y = near_binary (name, X, axes, structure, origin, true, border, -1, mask);
endfunction
