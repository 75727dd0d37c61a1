## R = cp.roots (P)
##
## The roots of a polynomial, whose highest coefficient comes first: the
## eigenvalues of its companion matrix.  They are real if P and all of them are.
##
## Example:
##   cp.roots ([1 -3 2])

function r = roots (p)
  p = coefficients_of ("roots", p);
  used = double (gather (cp.flatnonzero (p)));
  if (isempty (used))
    r = cp.zeros (0);
    return;
  endif
  at_zero = p.size - used(end) - 1;
  p = cp.astype (p(cp.slice (used(1), used(end) + 1)), cp.result_type (p, 0.5));
  r = cp.zeros (0);
  if (p.size > 1)
    companion = cp.eye (p.size - 1, "k", -1, "dtype", p.dtype);
    companion(0) = -p("1:") ./ p(0);
    r = cp.linalg.eigvals (companion);
    if (! iscomplex (p) && ! cp.any (r.imag))
      r = r.real;
    endif
  endif
  r = cp.pad (r, [0, at_zero]);
endfunction
