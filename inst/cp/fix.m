## Y = cp.fix (X)
##
## Another name for cp.trunc.
##
## Example:
##   cp.fix ([1.5 -1.5])

function Y = fix (X, varargin)
  Y = cp.trunc (X, varargin{:});
endfunction
