## Y = cupyx.scipy.ndimage.black_tophat (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## The closing of X, less X. The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.black_tophat (magic (5), [2 3])

function Y = black_tophat (X, varargin)
  name = "cupyx.scipy.ndimage.black_tophat";
  [X, output, how] = near_grey_options (name, X, varargin, true);
  closed = near_grey (name, near_grey (name, X, how, X.dtype, true), how, output, false);
  Y = near_difference (name, closed, X, output, true);
endfunction
