## L = cp.linalg.cholesky (A, "upper", false)
##
## The lower triangle L with L * conj (L).mT = A, for each Hermitian positive
## definite matrix in the last two axes.  Only the lower triangle of A is read.
## With "upper", the upper one is read, and the result is conj (L).mT.
##
## Example:
##   cp.linalg.cholesky ([4 2; 2 5])

function l = cholesky (a, varargin)
  upper = read_keywords ("linalg.cholesky", varargin, "upper", false);
  [l, stack, dtype] = as_pages ("linalg.cholesky", a, true);
  if (! isempty (l))
    [l, failed] = __cpgpu__ ("page_chol", l, upper);
    if (failed)
      error ("cp.linalg.cholesky: the matrix is not positive definite");
    endif
  endif
  l = as_stack (l, stack, size (l, 1:2), dtype);
endfunction
