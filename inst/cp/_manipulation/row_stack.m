## B = cp.row_stack (ARRAYS, ...)
##
## An old name for cp.vstack.
##
## Example:
##   cp.row_stack ({[1 2], [3 4]})

function b = row_stack (arrays, varargin)
  b = cp.vstack (arrays, varargin{:});
endfunction
