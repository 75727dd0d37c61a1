## Y = cp.radians (X)
##
## Another name for cp.deg2rad.
##
## Example:
##   cp.radians ([90 180])

function Y = radians (X, varargin)
  Y = cp.deg2rad (X, varargin{:});
endfunction
