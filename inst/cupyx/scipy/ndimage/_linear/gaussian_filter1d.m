## Y = cupyx.scipy.ndimage.gaussian_filter1d (X, sigma, axis, order, output, mode, cval, truncate,
##       radius)
##
## gaussian_filter along one axis, by default the last.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_filter1d ([1 2 3 4 5], 1)

function Y = gaussian_filter1d (X, varargin)
  name = "cupyx.scipy.ndimage.gaussian_filter1d";
  [sigma, axis, order, output, mode, cval, truncate, radius] = ...
    read_keywords (name, varargin, "sigma", [], "axis", -1, "order", 0, "output", "",
                   "mode", "reflect", "cval", 0, "truncate", 4, "radius", []);
  [X, output] = near_input (name, X, output, true);
  axis = near_axes (name, axis, X.ndim, "one");
  [edge, cval] = near_edges (name, mode, cval);
  if (near_each (name, "sigma", sigma, 1, false) <= 0)
    error ('%s: "sigma" must be positive', name);
  endif
  Y = near_gaussian (name, X, axis, sigma, order, edge, cval, truncate, radius, output);
endfunction
