## Y = cupyx.scipy.ndimage.minimum_filter (X, size, footprint, output, mode, cval, origin, axes)
##
## The least element of each window.  The window is a box of "size", or the true
## elements of "footprint". The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.minimum_filter (magic (5), 3)

function Y = minimum_filter (X, varargin)
  name = "cupyx.scipy.ndimage.minimum_filter";
  [X, output, how] = near_grey_options (name, X, varargin, false);
  Y = near_grey (name, X, how, output, false, false);
endfunction
