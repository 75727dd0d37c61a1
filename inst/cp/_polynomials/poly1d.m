## P = cp.poly1d (C, "r", false, "variable", "x")
##
## A polynomial, from its coefficients, the highest first, or with "r" from its
## roots.
##
## P(X) evaluates it, and P{K} is the coefficient of the power K.  It has the
## operators +, -, *, ^, == and !=, and / by a scalar; the properties coeffs (or c,
## coef, coefficients), order (or o), roots (or r) and variable; and the methods
## deriv (M) and integ (M, K).
##
## Example:
##   p = cp.poly1d ([1 -3 2]); q = p * p + 1; q([0 1 2])

function p = poly1d (c, varargin)
  [are_roots, variable] = read_keywords ("poly1d", varargin, "r", false, "variable", "x");
  c = coefficients_of ("poly1d", c);
  if (are_roots)
    c = cp.atleast_1d (cp.poly (c));
  endif
  trimmed = cp.trim_zeros (c, "f");
  if (trimmed.size == 0)
    trimmed = cp.zeros (1, c.dtype);
  endif
  p = __cpgpu_objects__.polynomial (trimmed, variable);
endfunction
