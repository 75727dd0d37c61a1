## Y = cp.rad2deg (X)
##
## Each angle in radians, in degrees.
##
## Example:
##   cp.rad2deg ([1 pi])

function Y = rad2deg (X, varargin)
  Y = cp.copysign (X, X, varargin{:}) * (180 / 3.141592653589793);
endfunction
