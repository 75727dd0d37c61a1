## Y = cupyx.scipy.ndimage.generic_laplace (X, derivative2, output, mode, cval, extra_arguments,
##       extra_keywords, axes)
##
## The sum over "axes" of what the function "derivative2" gives.  The function
## is called with (X, axis, output, mode, cval), then the cell
## "extra_arguments", then the names and values of the struct "extra_keywords".
## It returns its result.
##
## Example:
##   second = @(x, varargin) cupyx.scipy.ndimage.correlate1d (x, [1 -2 1], varargin{:});
##   cupyx.scipy.ndimage.generic_laplace (magic (4), second)

function Y = generic_laplace (varargin)
  name = "cupyx.scipy.ndimage.generic_laplace";
  Y = sum_of_derivatives (name, varargin, "derivative2", false);
endfunction
