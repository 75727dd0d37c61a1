## A = cp.tri (N, "M", N, "k", 0, "dtype", "float64")
##
## A matrix of ones on and below the diagonal "k", and zeros above it.
##
## Example:
##   cp.tri (3)

function a = tri (n, varargin)
  [m, k, dtype] = read_keywords ("tri", varargin, "M", [], "k", 0, "dtype", "float64");
  n = max (one_number ("tri", '"N"', n), 0);
  if (is_none (m))
    m = n;
  endif
  diagonal = iota (max (one_number ("tri", '"M"', m), 0)) - iota (n, 1);
  a = cp.astype (diagonal <= one_number ("tri", '"k"', k), dtype);
endfunction
