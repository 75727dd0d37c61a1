## Y = cupyx.scipy.ndimage.grey_closing (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The erosion of the dilation.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.grey_closing (magic (5), [2 3])

function Y = grey_closing (X, varargin)
  name = "cupyx.scipy.ndimage.grey_closing";
  [X, output, how] = near_grey_options (name, X, varargin, true);
  Y = near_grey (name, near_grey (name, X, how, X.dtype, true), how, output, false);
endfunction
