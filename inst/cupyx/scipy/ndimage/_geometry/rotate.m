## Y = cupyx.scipy.ndimage.rotate (X, DEGREES, "axes", [1 0], "reshape", true,
##       "output", DTYPE, "order", 3, "mode", "constant", "cval", 0, "prefilter", true)
##
## Rotate X about its centre, in the plane of two axes.  With reshape, Y is large
## enough to hold all of it.  The other keywords are those of map_coordinates.
##
## Example:
##   cupyx.scipy.ndimage.rotate (magic (4), 30, "reshape", false)

function y = rotate (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.rotate", varargin{:});
endfunction
