## [U, S, VH] = cp.linalg.svd (A, "full_matrices", true)
## S = cp.linalg.svd (A, "compute_uv", false)
##
## The singular value decomposition of each matrix in the last two axes.  S runs
## from the largest value down.  U and VH are square, unless "full_matrices" is
## false: then A is (U .* S("..., None, :")) * VH.  With "hermitian", only the lower
## triangle is read.
##
## As in NumPy, the first output is U even if it is the only one.
##
## Example:
##   [u, s, vh] = cp.linalg.svd ([1 2; 3 4; 5 6], "full_matrices", false)

function [u, s, vh] = svd (a, varargin)
  [full_matrices, vectors, hermitian] = read_keywords ("linalg.svd", varargin, "full_matrices", true,
                                                       "compute_uv", true, "hermitian", false);
  if (vectors)
    [s, u, vh] = svd_of ("linalg.svd", a, full_matrices, hermitian);
  elseif (nargout > 1)
    error ('cp.linalg.svd: there is one output if "compute_uv" is false');
  else
    u = svd_of ("linalg.svd", a, false, hermitian);
  endif
endfunction
