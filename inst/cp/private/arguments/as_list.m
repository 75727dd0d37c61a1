## ITEMS = as_list (X)
##
## What Python would iterate over, as a row of cells: the cells of X, or its slices
## along the first axis.

function items = as_list (x)
  if (iscell (x))
    items = x(:)';
  else
    items = cp.unstack (cp.atleast_1d (x));
  endif
endfunction
