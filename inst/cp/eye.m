## A = cp.eye (N, "M", N, "k", 0, "dtype", "float64")
##
## An N by M matrix with ones on the diagonal "k", and zeros elsewhere.
##
## Example:
##   cp.eye (2, 3, 1)

function a = eye (n, varargin)
  [m, k, dtype, ~] = read_keywords ("eye", varargin, "M", [], "k", 0, "dtype", "float64",
                                    "order", "C");
  if (is_none (m))
    m = n;
  endif
  row = iota (whole_numbers ("eye", "N", n, 0, 1), 1);
  column = iota (whole_numbers ("eye", '"M"', m, 0, 1));
  a = cp.astype (column - row == whole_numbers ("eye", '"k"', k, -Inf, 1), dtype);
endfunction
