## SHAPE = sparse_shape (CALLER, GIVEN, FEWEST)
##
## The two lengths in the vector or cell GIVEN, or with FEWEST of 1 perhaps only one.

function shape = sparse_shape (caller, given, fewest = 2)
  if (iscell (given))
    given = cellfun (@(n) whole_numbers (caller, "a length", n, 0, 1), given);
  endif
  shape = whole_numbers (caller, "the shape", given, 0, merge (numel (given) == 1, fewest, 2));
  if (prod (max (shape, 1)) >= 2^62)
    error ("%s: a sparse matrix has fewer than 2^62 elements", caller);
  endif
endfunction
