## Y = cupyx.scipy.ndimage.laplace (X, output, mode, cval, axes)
##
## The sum of the second differences along "axes". The other arguments are as
## for correlate.
##
## Example:
##   cupyx.scipy.ndimage.laplace (magic (4))

function Y = laplace (X, varargin)
  name = "cupyx.scipy.ndimage.laplace";
  [output, mode, cval, axes] = read_keywords (name, varargin, "output", "", "mode", "reflect",
                                              "cval", 0, "axes", []);
  [X, output] = near_input (name, X, output, true);
  axes = near_axes (name, axes, X.ndim);
  [edges, cval] = near_edges (name, mode, cval, numel (axes));
  difference = @(k) near_line (name, X, axes(k), [1; -2; 1], edges(k), cval, output);
  Y = near_derivatives (X, numel (axes), difference, output, false);
endfunction
