## Y = cupyx.scipy.ndimage.gaussian_laplace (X, sigma, output, mode, cval, axes, truncate, radius)
##
## The sum over "axes" of the second derivatives that gaussian_filter gives.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_laplace (magic (6), 1)

function Y = gaussian_laplace (varargin)
  Y = neighbourhood_filter ("ndimage.gaussian_laplace", varargin);
endfunction
