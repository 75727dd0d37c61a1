## B = cp.real_if_close (A, "tol", 100)
##
## The real parts of A if every imaginary part is below "tol", and otherwise A.  A
## "tol" above 1 counts in units of the dtype's precision.
##
## Example:
##   cp.real_if_close ([1+1e-16i, 2])

function b = real_if_close (a, varargin)
  tolerance = gather (read_keywords ("real_if_close", varargin, "tol", 100));
  b = as_operand (a);
  if (iscomplex (b))
    if (tolerance > 1)
      tolerance *= cp.finfo (b).eps;
    endif
    if (cp.all (cp.abs (b.imag) < tolerance))
      b = b.real;
    endif
  endif
endfunction
