## Y = cupyx.scipy.ndimage.binary_fill_holes (X, structure, output, origin, axes)
##
## Make true whatever cannot be reached from outside X through its false
## elements.  The arguments are as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_fill_holes ([1 1 1; 1 0 1; 1 1 1])

function Y = binary_fill_holes (X, varargin)
  name = "cupyx.scipy.ndimage.binary_fill_holes";
  [structure, ~, origin, axes] = ...
    read_keywords (name, varargin, "structure", [], "output", "", "origin", 0, "axes", []);
  [X, axes, structure] = near_truths (name, X, axes, structure);
  Y = ! near_binary (name, cp.zeros (X.shape, "dtype", "bool"), axes, structure, origin, true, 1,
                     -1, ! X);
endfunction
