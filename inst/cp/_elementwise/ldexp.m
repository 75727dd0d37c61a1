## Y = cp.ldexp (X, N, "dtype", DTYPE)
##
## X .* 2 .^ N for integers N, rounded once.  X and N broadcast.
##
## Example:
##   cp.ldexp ([1 3], [4 -1])

function y = ldexp (x, n, varargin)
  x = ufunc_operands ("ldexp", "f", varargin, x);
  if (isgpuarray (n) && strcmp (cp.asarray (n).dtype, "uint64"))
    error ("cp.ldexp: the exponents must not be uint64");
  endif
  n = cp.clip (as_indices ("ldexp", "the exponents", n), -4096, 4096);
  [fraction, exponent] = cp.frexp (cp.astype (x, "float64"));
  ## The first product is exact, and the second reaches past both ends of the range.
  first = cp.clip (n + exponent, -1000, 1000);
  second = cp.clip (n + exponent - first, -100, 100);
  y = cp.astype (fraction .* cp.exp2 (first) .* cp.exp2 (second), x.dtype);
endfunction
