## Y = cupyx.scipy.ndimage.grey_opening (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The dilation of the erosion.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.grey_opening (magic (5), [2 3])

function Y = grey_opening (X, varargin)
  name = "cupyx.scipy.ndimage.grey_opening";
  [X, output, how] = near_grey_options (name, X, varargin, true);
  Y = near_grey (name, near_grey (name, X, how, X.dtype, false), how, output, true);
endfunction
