## B = cp.putmask (A, MASK, VALUES)
##
## A with, where MASK is true, the element in that place of VALUES, which are
## repeated in C order to the size of A.  A itself is not changed.
##
## Example:
##   cp.putmask ([1 2 3 4], [true false false true], [8 9])

function b = putmask (a, mask, values)
  b = cp.asarray (a);
  values = cp.asarray (values, b.dtype);
  if (numel (mask) != b.size)
    error ("cp.putmask: the mask must have as many elements as the array");
  elseif (values.size > 0)
    b = cp.where (cp.reshape (mask, b.shape), cp.resize (values, b.shape), b);
  endif
endfunction
