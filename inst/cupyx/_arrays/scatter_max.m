## B = cupyx.scatter_max (A, SLICES, VALUE)
##
## Another name for cp.maximum.at, which returns the new array.
##
## Example:
##   cupyx.scatter_max (cp.zeros (3), [0 2 0], [1 2 3])

function b = scatter_max (a, slices, value)
  b = ufunc_at ("maximum", a, slices, value);
endfunction
