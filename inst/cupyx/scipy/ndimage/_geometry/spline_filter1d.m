## C = cupyx.scipy.ndimage.spline_filter1d (X, "order", 3, "axis", -1,
##       "output", "float64", "mode", "mirror")
##
## The coefficients of the splines of order 0 to 5 that pass through the lines of X
## along one axis.
##
## Example:
##   cupyx.scipy.ndimage.spline_filter1d ([1 2 4 8])

function y = spline_filter1d (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.spline_filter1d", varargin{:});
endfunction
