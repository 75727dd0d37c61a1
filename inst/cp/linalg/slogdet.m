## [SIGN, LOGABSDET] = cp.linalg.slogdet (A)
##
## The sign of the determinant of each square matrix in the last two axes, and
## the logarithm of its magnitude.  A singular matrix gives 0 and -Inf.
##
## Example:
##   [s, l] = cp.linalg.slogdet (1e200 * [1 2; 3 4])

function [signs, logarithms] = slogdet (a)
  [pages, stack, dtype, real_dtype] = __cpgpu_pages__ ("linalg.slogdet", a, true);
  pivots = __cpgpu_pivots__ (pages);
  signs = __cpgpu_stack__ (prod (sign (pivots), 1) + 0, stack, [], dtype);
  logarithms = __cpgpu_stack__ (sum (log (abs (pivots)), 1), stack, [], real_dtype);
endfunction
