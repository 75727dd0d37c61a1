## Y = cp.degrees (X)
##
## Another name for cp.rad2deg.
##
## Example:
##   cp.degrees ([1 pi])

function Y = degrees (X, varargin)
  Y = cp.rad2deg (X, varargin{:});
endfunction
