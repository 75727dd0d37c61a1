## B = cp.sort_complex (A)
##
## A sorted along its last axis, by real and then imaginary parts, in a complex
## dtype.
##
## Example:
##   cp.sort_complex ([2 1+1i 1])

function b = sort_complex (a)
  b = cp.sort (a);
  if (! iscomplex (b))
    b = cp.astype (b, merge (isinteger (b) && b.itemsize <= 2, "complex64", "complex128"));
  endif
endfunction
