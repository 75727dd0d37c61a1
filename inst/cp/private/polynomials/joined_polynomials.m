## C = joined_polynomials (CALLER, JOIN, A, B)
##
## JOIN of the coefficients of two polynomials, the shorter with zeros before it.

function c = joined_polynomials (caller, join, a, b)
  [a, a_is_object] = coefficients_of (caller, a);
  [b, b_is_object] = coefficients_of (caller, b);
  lengthened = @(p) cp.pad (p, [max(a.size, b.size) - p.size, 0]);
  c = join (lengthened (a), lengthened (b));
  if (a_is_object || b_is_object)
    c = cp.poly1d (c);
  endif
endfunction
