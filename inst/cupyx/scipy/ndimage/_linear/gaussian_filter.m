## Y = cupyx.scipy.ndimage.gaussian_filter (X, sigma, order, output, mode, cval, truncate, radius,
##       axes)
##
## Smooth X with a Gaussian, or with its derivative of the given "order", along
## each of "axes" in turn.  It reaches "truncate" (4) times "sigma", or else
## "radius". "sigma", "order", "radius" and, as a cell, "mode" may differ for
## each axis.  The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_filter (magic (6), 1.5)

function Y = gaussian_filter (X, varargin)
  name = "cupyx.scipy.ndimage.gaussian_filter";
  [sigma, order, output, mode, cval, truncate, radius, axes] = ...
    read_keywords (name, varargin, "sigma", [], "order", 0, "output", "", "mode", "reflect",
                   "cval", 0, "truncate", 4, "radius", [], "axes", []);
  [X, output] = near_input (name, X, output, true);
  axes = near_axes (name, axes, X.ndim);
  [edges, cval] = near_edges (name, mode, cval, numel (axes));
  Y = near_gaussian (name, X, axes, sigma, order, edges, cval, truncate, radius, output);
endfunction
