## B = cp.asanyarray (A, "dtype", DTYPE)
##
## Another name for cp.asarray.
##
## Example:
##   cp.asanyarray ([1 2])

function b = asanyarray (a, varargin)
  b = cp.asarray (a, varargin{:});
endfunction
