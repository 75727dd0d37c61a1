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

function Y = gaussian_filter (varargin)
  Y = neighbourhood_filter ("ndimage.gaussian_filter", varargin);
endfunction
