## P = cp.poly (ROOTS)
##
## The monic polynomial with these roots, or the characteristic one of a square
## matrix.  It is real if complex roots come in conjugate pairs.
##
## Example:
##   cp.poly ([1 2 3])

function p = poly (roots)
  roots = cp.atleast_1d (roots);
  if (roots.ndim == 2 && roots.shape(1) == roots.shape(2) && roots.size > 0)
    roots = cp.linalg.eigvals (roots);
  elseif (roots.ndim != 1)
    error ("cp.poly: takes a vector, or a square matrix that is not empty");
  elseif (! any (strcmp (roots.dtype, {"float32", "complex64"})))
    roots = cp.astype (roots, cp.result_type (roots, "float64"));
  endif
  if (roots.size == 0)
    p = cp.asarray (1);
    return;
  endif
  p = cp.astype (iota (roots.size + 1) == 0, roots.dtype);
  for k = 0:roots.size - 1
    p("1:") = p("1:") - roots(k) .* p(":-1");
  endfor
  if (iscomplex (p) && cp.array_equal (cp.sort (roots), cp.sort (cp.conj (roots))))
    p = p.real;
  endif
endfunction
