## Y = cupyx.scipy.ndimage.gaussian_gradient_magnitude (X, sigma, output, mode, cval, axes,
##       truncate, radius)
##
## The norm over "axes" of the first derivatives that gaussian_filter gives.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_gradient_magnitude (magic (6), 1)

function Y = gaussian_gradient_magnitude (varargin)
  Y = neighbourhood_filter ("ndimage.gaussian_gradient_magnitude", varargin);
endfunction
