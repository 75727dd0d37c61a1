## Y = cupyx.scipy.ndimage.shift (X, SHIFT, "output", DTYPE, "order", 3,
##       "mode", "constant", "cval", 0, "prefilter", true)
##
## Move X by SHIFT, which is one number for each axis or for all.  The keywords are
## those of map_coordinates.
##
## Example:
##   cupyx.scipy.ndimage.shift ([1 2 4 8], 0.5, "order", 1, "mode", "nearest")

function y = shift (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.shift", varargin{:});
endfunction
