## Y = cupyx.scipy.ndimage.binary_dilation (X, structure, iterations, mask, output, border_value,
##       origin, brute_force, axes)
##
## Whether X is true under any of the reflected "structure". The arguments are
## as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_dilation (magic (6) > 10)

function Y = binary_dilation (X, varargin)
  name = "cupyx.scipy.ndimage.binary_dilation";
  [structure, iterations, mask, ~, border, origin, ~, axes] = ...
    read_keywords (name, varargin, "structure", [], "iterations", 1, "mask", [], "output", "",
                   "border_value", 0, "origin", 0, "brute_force", false, "axes", []);
  [X, axes, structure] = near_truths (name, X, axes, structure);
  Y = near_binary (name, X, axes, structure, origin, true, border, iterations, mask);
endfunction
