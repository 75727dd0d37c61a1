## Y = cupyx.scipy.ndimage.generic_gradient_magnitude (X, derivative, output, mode, cval,
##       extra_arguments, extra_keywords, axes)
##
## The norm over "axes" of what the function "derivative" gives.  The function
## is called with (X, axis, output, mode, cval), then the cell
## "extra_arguments", then the names and values of the struct "extra_keywords".
## It returns its result.
##
## Example:
##   first = @(varargin) cupyx.scipy.ndimage.sobel (varargin{:});
##   cupyx.scipy.ndimage.generic_gradient_magnitude (magic (4), first)

function Y = generic_gradient_magnitude (varargin)
  name = "cupyx.scipy.ndimage.generic_gradient_magnitude";
  Y = sum_of_derivatives (name, varargin, "derivative", true);
endfunction
