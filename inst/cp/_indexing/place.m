## B = cp.place (A, MASK, VALUES)
##
## A with VALUES, one after another and again from the first, where MASK is true.
## A itself is not changed.
##
## Example:
##   cp.place ([1 2 3 4], [true false true true], [8 9])

function b = place (a, mask, values)
  a = cp.asarray (a);
  values = cp.asarray (values, a.dtype);
  if (numel (mask) != a.size)
    error ("cp.place: the mask must have as many elements as the array");
  endif
  mask = cp.astype (cp.ravel (mask), "bool");
  if (values.size > 0)
    chosen = cp.ravel (values)(cp.remainder (cp.cumsum (mask) - 1, values.size));
    b = cp.where (cp.reshape (mask, a.shape), cp.reshape (chosen, a.shape), a);
  elseif (cp.any (mask))
    error ("cp.place: there are no values to place");
  else
    b = a;
  endif
endfunction
