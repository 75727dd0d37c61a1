## Y = cupyx.scipy.ndimage.uniform_filter (X, size, output, mode, cval, origin, axes)
##
## The mean of "size" (3) elements along each of "axes" in turn.  "size",
## "origin" and, as a cell, "mode" may differ for each axis.  The other
## arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.uniform_filter (magic (5), [3 2])

function Y = uniform_filter (X, varargin)
  name = "cupyx.scipy.ndimage.uniform_filter";
  [lengths, output, mode, cval, origin, axes] = ...
    read_keywords (name, varargin, "size", 3, "output", "", "mode", "reflect", "cval", 0,
                   "origin", 0, "axes", []);
  [Y, output] = near_input (name, X, output, true);
  axes = near_axes (name, axes, Y.ndim);
  lengths = near_each (name, "size", lengths, numel (axes));
  origin = near_each (name, "origin", origin, numel (axes));
  [edges, cval] = near_edges (name, mode, cval, numel (axes));
  for k = find (lengths > 1)
    Y = near_uniform (name, Y, axes(k), lengths(k), origin(k), edges(k), cval, output);
  endfor
  Y = cp.astype (Y, output);
endfunction
