## B = cp.resize (A, SHAPE)
##
## An array of this SHAPE, filled in C order with the elements of A again and
## again, or with zeros if A has none.
##
## Example:
##   cp.resize ([1 2 3], [2 4])

function b = resize (a, shape)
  a = as_operand (a);
  shape = whole_numbers ("resize", "the shape", shape, 0);
  if (a.size == 0)
    b = cp.zeros (shape, a.dtype);
  else
    b = cp.reshape (cycled (a, prod (shape)), shape);
  endif
endfunction
