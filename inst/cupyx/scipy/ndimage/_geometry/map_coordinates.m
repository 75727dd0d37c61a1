## Y = cupyx.scipy.ndimage.map_coordinates (X, C, "output", DTYPE, "order", 3,
##       "mode", "constant", "cval", 0, "prefilter", true)
##
## Interpolate X by a spline of order 0 to 5.  The first axis of C has each
## point's coordinates, from 0, and its other axes are those of Y.  Y has the dtype
## of X by default, and integers are rounded.  Without the prefilter, X holds the
## spline's coefficients.
##
## The mode extends X: "constant" and "grid-constant" with cval, of which only the
## second interpolates past the edge; "nearest"; "reflect" or "grid-mirror" about
## the edge, and "mirror" about the last sample; "grid-wrap", and "wrap" in which
## the two ends overlap.
##
## Example:
##   cupyx.scipy.ndimage.map_coordinates ([1 2; 3 4], [0.5 1; 0.5 0.25], "order", 1)

function y = map_coordinates (varargin)
  y = __cpgpu__ ("cupyx.scipy.ndimage.map_coordinates", varargin{:});
endfunction
