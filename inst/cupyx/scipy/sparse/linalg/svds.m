## [U, S, VH] = cupyx.scipy.sparse.linalg.svds (A, "k", 6, "ncv", NCV, "tol", 0,
##     "which", "LM", "v0", V0, "maxiter", MAXITER, "return_singular_vectors", true)
##
## The "k" largest singular values S of a matrix or LinearOperator, or with "SM" the
## smallest, in rising order.  A * VH' is U .* S.  "return_singular_vectors" may be "u"
## or "vh", and the other is then []; if it is false, S is the only output.
##
## It runs cupyx.scipy.sparse.linalg.eigsh, which explains the other arguments, on the
## smaller of A' * A and A * A'.  So values below 1e-8 of the largest lose their
## accuracy.  "solver" has no effect.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [u, s, vh] = cupyx.scipy.sparse.linalg.svds (A, 3);

function [u, s, vh] = svds (A, varargin)
  name = "cupyx.scipy.sparse.linalg.svds";
  [k, ncv, tol, which, v0, maxiter, wanted, solver] = ...
    read_keywords (name, varargin, "k", 6, "ncv", [], "tol", 0, "which", "LM", "v0", [],
                   "maxiter", [], "return_singular_vectors", true, "solver", "arpack", "rng", [],
                   "random_state", []);
  k = solver_count (name, "k", k, 6, 1);
  which = {"LA", "SA"}{one_of(name, "which", which, {"LM", "SM"})};
  one_of (name, "solver", solver, {"arpack", "lobpcg", "propack"});
  if (ischar (wanted))
    one_of (name, "return_singular_vectors", wanted, {"u", "vh"});
  elseif (! wanted && nargout > 1)
    error ('%s: there is one output if "return_singular_vectors" is false', name);
  endif
  op = operator_of (name, A);
  dtype = sparse_dtype (strrep (op.dtype, "bool", "float64"));
  [forth, back] = operator_on_columns (op, dtype);
  is_wide = op.shape(1) < op.shape(2);
  if (is_wide)
    [forth, back] = deal (back, forth);
  endif
  problem = struct ("n", min (op.shape), "dtype", dtype, "apply", @(x) back (forth (x)), "weigh", [],
                    "sigma", []);
  [~, basis] = solver_eigenpairs (name, problem, k, which, v0, ncv, maxiter,
                                  solver_number (name, "tol", tol) ^ 2);
  images = arrayfun (@(j) forth (basis(:,j)), 1:k, "UniformOutput", false);
  [u, s, v] = __cpgpu__ ("pagesvd", [images{:}], true, true);
  [u, s, v] = deal (u(:,k:-1:1), s(k:-1:1), basis * v(:,k:-1:1));
  if (is_wide)
    [u, v] = deal (v, u);
  endif
  u = __cpgpu_numpy__ (u, size (u), dtype);
  vh = __cpgpu_numpy__ (v', [k, rows(v)], dtype);
  s = __cpgpu_numpy__ (s, k, u.real.dtype);
  if (strcmp (wanted, "u"))
    vh = [];
  elseif (strcmp (wanted, "vh"))
    u = [];
  elseif (! wanted)
    u = s;
  endif
endfunction
