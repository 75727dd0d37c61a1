## [Q, R] = cp.divmod (A, B, "dtype", DTYPE)
##
## cp.floor_divide (A, B) and cp.remainder (A, B).
##
## Example:
##   [q, r] = cp.divmod ([7 -7], 2)

function [q, r] = divmod (a, b, varargin)
  q = cp.floor_divide (a, b, varargin{:});
  r = cp.remainder (a, b, varargin{:});
endfunction
