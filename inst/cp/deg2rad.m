## Y = cp.deg2rad (X)
##
## Each angle in degrees, in radians.
##
## Example:
##   cp.deg2rad ([90 180])

function Y = deg2rad (X, varargin)
  Y = cp.copysign (X, X, varargin{:}) * (3.141592653589793 / 180);
endfunction
