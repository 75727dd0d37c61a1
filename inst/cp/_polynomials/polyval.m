## Y = cp.polyval (P, X)
##
## The polynomial P, whose highest coefficient comes first, at each element of X.
## If X is a cp.poly1d, so is Y.
##
## Example:
##   cp.polyval ([3 0 1], [5 0.5])

function y = polyval (p, x)
  if (! isgpuarray (p) && isscalar (p))
    p = coefficients_of ("polyval", p);
  endif
  p = with_rank ("polyval", p, 1);
  if (isa (x, "__cpgpu_objects__.polynomial"))
    y = cp.poly1d (cp.zeros (1, p.dtype));
    for k = 0:p.shape(1) - 1
      y = cp.polyadd (cp.polymul (y, x), p(k));
    endfor
    return;
  endif
  x = as_operand (x);
  y = cp.zeros_like (x);
  for k = 0:p.shape(1) - 1
    y = y .* x + p(k);
  endfor
endfunction
