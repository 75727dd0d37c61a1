## [C, IS_OBJECT] = coefficients_of (CALLER, P)
##
## The vector of coefficients of a polynomial, which may be a cp.poly1d.

function [c, is_object] = coefficients_of (caller, p)
  is_object = isa (p, "__cpgpu_objects__.polynomial");
  if (is_object)
    c = p.coeffs;
  else
    c = cp.atleast_1d (with_rank (caller, as_operand (p), 0, 1));
  endif
endfunction
