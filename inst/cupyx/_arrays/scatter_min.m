## B = cupyx.scatter_min (A, SLICES, VALUE)
##
## Another name for cp.minimum.at, which returns the new array.
##
## Example:
##   cupyx.scatter_min (cp.zeros (3), [0 2 0], [-1 2 -3])

function b = scatter_min (a, slices, value)
  b = ufunc_at ("minimum", a, slices, value);
endfunction
