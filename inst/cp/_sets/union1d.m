## VALUES = cp.union1d (A, B)
##
## The different elements that are in either, sorted.
##
## Example:
##   cp.union1d ([1 3 4 3], [3 2])

function values = union1d (a, b)
  values = cp.unique (cp.concatenate ({a, b}, []));
endfunction
