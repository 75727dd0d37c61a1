## Y = cupyx.scipy.ndimage.binary_opening (X, structure, iterations, output, origin, mask,
##       border_value, brute_force, axes)
##
## The dilation of the erosion.  The arguments are as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_opening (magic (6) > 10, ones (2))

function Y = binary_opening (X, varargin)
  name = "cupyx.scipy.ndimage.binary_opening";
  [structure, iterations, ~, origin, mask, border, ~, axes] = ...
    read_keywords (name, varargin, "structure", [], "iterations", 1, "output", "", "origin", 0,
                   "mask", [], "border_value", 0, "brute_force", false, "axes", []);
  [X, axes, structure] = near_truths (name, X, axes, structure);
  Y = near_binary (name, X, axes, structure, origin, false, border, iterations, mask);
  Y = near_binary (name, Y, axes, structure, origin, true, border, iterations, mask);
endfunction
