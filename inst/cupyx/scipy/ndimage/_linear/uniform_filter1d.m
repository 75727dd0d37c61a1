## Y = cupyx.scipy.ndimage.uniform_filter1d (X, size, axis, output, mode, cval, origin)
##
## The mean of "size" elements along "axis", by default the last.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.uniform_filter1d ([2 8 0 4 1], 3)

function Y = uniform_filter1d (X, varargin)
  name = "cupyx.scipy.ndimage.uniform_filter1d";
  [length, axis, output, mode, cval, origin] = ...
    read_keywords (name, varargin, "size", [], "axis", -1, "output", "", "mode", "reflect",
                   "cval", 0, "origin", 0);
  [X, output] = near_input (name, X, output, true);
  axis = near_axes (name, axis, X.ndim, "one");
  [edge, cval] = near_edges (name, mode, cval);
  Y = near_uniform (name, X, axis, near_each (name, "size", length, 1), origin, edge, cval, output);
endfunction
