## X = cupyx.scipy.sparse.linalg.spsolve (A, B)
##
## Solve A * X = B for a square A, as A \ B does for a sparse gpuarray.  X is a vector
## if B is one or has one column, and is otherwise sparse if B is.  A singular matrix
## gives NaN, with a warning.  "permc_spec" and "use_umfpack" have no effect.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   x = cupyx.scipy.sparse.linalg.spsolve (A, cp.ones (50));

function x = spsolve (A, b, varargin)
  name = "cupyx.scipy.sparse.linalg.spsolve";
  read_keywords (name, varargin, "permc_spec", "", "use_umfpack", true);
  m = sparse_of (name, A);
  is_sparse = is_sparse_object (b) || issparse (b);
  if (is_sparse)
    b = sparse_dense (sparse_of (name, b));
  endif
  x = solver_direct (name, m, b);
  if (x.ndim == 2 && x.shape(2) == 1)
    x = cp.ravel (x);
  elseif (is_sparse && x.ndim == 2)
    x = sparse_object (sparse_as (name, sparse_of (name, x, m.is_array),
                                  merge (strcmp (m.format, "csr"), "csr", "csc")));
  endif
endfunction
