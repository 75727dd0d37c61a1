## C = cupyx.scipy.ndimage.spline_filter (X, "order", 3, "output", "float64",
##       "mode", "mirror")
##
## The coefficients of the spline of order 2 to 5 that passes through X.  The
## transforms take them in place of X if "prefilter" is false.
##
## Example:
##   cupyx.scipy.ndimage.spline_filter (magic (4))

function y = spline_filter (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.spline_filter", varargin{:});
endfunction
