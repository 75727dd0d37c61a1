## A = cp.eye (N, "M", N, "k", 0, "dtype", "float64")
##
## An N by M matrix with ones on the diagonal "k", and zeros elsewhere.
##
## Example:
##   cp.eye (2, 3, 1)

function a = eye (n, varargin)
  [m, k, dtype] = __cpgpu_keywords__ ("eye", varargin, "M", [], "k", 0, "dtype", "float64");
  if (__cpgpu_is_none__ (m))
    m = n;
  endif
  row = __cpgpu_iota__ (__cpgpu_whole__ ("eye", "N", n, 0, 1), 1);
  column = __cpgpu_iota__ (__cpgpu_whole__ ("eye", '"M"', m, 0, 1));
  a = cp.astype (column - row == __cpgpu_whole__ ("eye", '"k"', k, -Inf, 1), dtype);
endfunction
