## Y = near_gaussian_derivatives (NAME, X, GIVEN, IS_MAGNITUDE)
##
## gaussian_laplace and gaussian_gradient_magnitude.  As in SciPy, the first smooths
## only along "axes", and the second along every axis.

function y = near_gaussian_derivatives (name, x, given, is_magnitude)
  [sigma, output, mode, cval, axes, truncate, radius] = ...
    read_keywords (name, given, "sigma", [], "output", "", "mode", "reflect", "cval", 0,
                   "axes", [], "truncate", 4, "radius", []);
  [x, output] = near_input (name, x, output, true);
  rank = x.ndim;
  axes = near_axes (name, axes, rank);
  [edges, cval] = near_edges (name, mode, cval, numel (axes));
  if (! is_magnitude && numel (axes) < rank && ! is_none (sigma))
    own = near_each (name, "sigma", sigma, numel (axes), false);
    sigma = zeros (1, rank);
    sigma(axes + 1) = own;
  endif
  every = 0:rank-1;
  derivative = @(k) near_gaussian (name, x, every, sigma, (2 - is_magnitude) * (every == axes(k)),
                                   edges(k) + zeros (1, rank), cval, truncate, radius, output);
  y = near_derivatives (x, numel (axes), derivative, output, is_magnitude);
endfunction
