## B = cp.polynomial.polyutils.trimseq (A)
##
## The vector A without its trailing zeros, but with its first element.
##
## Example:
##   cp.polynomial.polyutils.trimseq ([1 2 0 0])

function b = trimseq (a)
  a = coefficients_of ("polynomial.polyutils.trimseq", a);
  b = a(cp.slice (max (cp.trim_zeros (a, "b").size, 1)));
endfunction
