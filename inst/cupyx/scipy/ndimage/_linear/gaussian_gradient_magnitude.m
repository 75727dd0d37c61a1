## Y = cupyx.scipy.ndimage.gaussian_gradient_magnitude (X, sigma, output, mode, cval, axes,
##       truncate, radius)
##
## The norm over "axes" of the first derivatives that gaussian_filter gives.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_gradient_magnitude (magic (6), 1)

function Y = gaussian_gradient_magnitude (X, varargin)
  name = "cupyx.scipy.ndimage.gaussian_gradient_magnitude";
  Y = near_gaussian_derivatives (name, X, varargin, true);
endfunction
