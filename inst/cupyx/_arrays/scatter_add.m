## B = cupyx.scatter_add (A, SLICES, VALUE)
##
## Another name for cp.scatter_add.
##
## Example:
##   cupyx.scatter_add (cp.zeros (3), [0 2 0], [1 2 3])

function b = scatter_add (a, slices, value)
  b = cp.scatter_add (a, slices, value);
endfunction
