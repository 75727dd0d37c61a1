## Y = cupyx.scipy.ndimage.zoom (X, ZOOM, "output", DTYPE, "order", 3,
##       "mode", "constant", "cval", 0, "prefilter", true, "grid_mode", false)
##
## Resize X by ZOOM, which is one factor for each axis or for all.  The first and
## last samples keep their places, or with grid_mode the outer edges of those
## pixels do.  The other keywords are those of map_coordinates.
##
## Example:
##   cupyx.scipy.ndimage.zoom ([1 2; 3 4], 2, "order", 1)

function y = zoom (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.zoom", varargin{:});
endfunction
