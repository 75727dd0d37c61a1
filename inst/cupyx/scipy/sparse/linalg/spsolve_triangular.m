## X = cupyx.scipy.sparse.linalg.spsolve_triangular (A, B, "lower", true,
##     "overwrite_A", false, "overwrite_b", false, "unit_diagonal", false)
##
## Solve with the lower or upper triangle of a square sparse A, for a vector or matrix
## B.  With "unit_diagonal", the diagonal is not read and counts as ones.  A zero on it
## is an error.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   x = cupyx.scipy.sparse.linalg.spsolve_triangular (cupyx.scipy.sparse.tril (A), cp.ones (50));

function x = spsolve_triangular (A, b, varargin)
  name = "cupyx.scipy.sparse.linalg.spsolve_triangular";
  [is_lower, ~, ~, is_unit] = read_keywords (name, varargin, "lower", true, "overwrite_A", false,
                                             "overwrite_b", false, "unit_diagonal", false);
  m = sparse_of (name, A);
  if (! issquare (m.engine))
    error ("%s: A must be square, but has the shape %s", name, mat2str (m.shape));
  endif
  part = __cpgpu__ (merge (is_lower, "tril", "triu"), m.engine, merge (is_lower, -1, 1) * is_unit);
  ## A matrix that is its own triangle keeps what solves have learnt of it.
  if (is_unit)
    m.engine = double (part) + speye (rows (part), "gpuArray");
  elseif (cp.any (sparse_method (m, "diagonal", {}) == 0))
    error ("%s: the matrix is singular, with a zero on its diagonal", name);
  elseif (nnz (part) < nnz (m.engine))
    m.engine = part;
  endif
  x = solver_direct (name, m, b);
endfunction
