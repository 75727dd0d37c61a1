## Y = cupyx.scipy.ndimage.white_tophat (X, size, footprint, structure, output, mode, cval,
##       origin, axes)
##
## X less its opening.  The arguments are as for grey_erosion.
##
## Example:
##   cupyx.scipy.ndimage.white_tophat (magic (5), [2 3])

function Y = white_tophat (X, varargin)
  name = "cupyx.scipy.ndimage.white_tophat";
  [X, output, how] = near_grey_options (name, X, varargin, true);
  opened = near_grey (name, near_grey (name, X, how, X.dtype, false), how, output, true);
  Y = near_difference (name, X, opened, output, true);
endfunction
