## Y = cupyx.scipy.ndimage.gaussian_filter1d (X, sigma, axis, order, output, mode, cval, truncate,
##       radius)
##
## gaussian_filter along one axis, by default the last.
##
## Example:
##   cupyx.scipy.ndimage.gaussian_filter1d ([1 2 3 4 5], 1)

function Y = gaussian_filter1d (varargin)
  Y = neighbourhood_filter ("ndimage.gaussian_filter1d", varargin);
endfunction
