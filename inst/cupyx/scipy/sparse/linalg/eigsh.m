## [W, V] = cupyx.scipy.sparse.linalg.eigsh (A, "k", 6, "M", M, "sigma", SIGMA,
##     "which", "LM", "v0", V0, "ncv", NCV, "maxiter", MAXITER, "tol", 0,
##     "return_eigenvectors", true, "Minv", MINV, "OPinv", OPINV, "mode", "normal")
##
## "k" rising eigenvalues W of a Hermitian matrix or LinearOperator, and its
## eigenvectors in the columns of V.  With a positive definite M, they solve
## A * V = M * V .* W.  "which" chooses:
##
##   "LM", "SM"  the largest or smallest in magnitude
##   "LA", "SA"  the largest or smallest
##   "BE"        half from each end
##
## With SIGMA it chooses among these, by "mode", so "LM" finds those nearest SIGMA:
##
##   "normal"    1 ./ (W - SIGMA)
##   "buckling"  W ./ (W - SIGMA)
##   "cayley"    (W + SIGMA) ./ (W - SIGMA)
##
## MINV and OPINV stand for the inverses of M and of A - SIGMA * M, and are needed for
## LinearOperators.  V0 is the start, which gives a function its length, and NCV the
## size of the basis.  It is an error if they do not converge in MAXITER restarts.
##
## As in SciPy, if "return_eigenvectors" is false and there is no SIGMA, a real
## problem's most wanted value comes last.
##
## Example:
##   A = cupyx.scipy.sparse.diags ([-1 3 -1], [-1 0 1], [50 50]);
##   [w, v] = cupyx.scipy.sparse.linalg.eigsh (A, 3, "which", "SA");

function [w, v] = eigsh (A, varargin)
  name = "cupyx.scipy.sparse.linalg.eigsh";
  [k, M, sigma, which, v0, ncv, maxiter, tol, with_vectors, Minv, OPinv, mode] = ...
    read_keywords (name, varargin, "k", 6, "M", [], "sigma", [], "which", "LM", "v0", [], "ncv", [],
                   "maxiter", [], "tol", 0, "return_eigenvectors", true, "Minv", [], "OPinv", [],
                   "mode", "normal", "rng", []);
  k = solver_count (name, "k", k, 6, 1);
  one_of (name, "which", which, {"LM", "SM", "LA", "SA", "BE"});
  one_of (name, "mode", mode, {"normal", "buckling", "cayley"});
  if (nargout > 1 && ! with_vectors)
    error ('%s: there is one output if "return_eigenvectors" is false', name);
  elseif (k == 1 && strcmp (which, "BE"))
    error ('%s: both ends need a "k" of at least 2', name);
  elseif (! is_none (Minv) && (is_none (M) || ! is_none (sigma)))
    error ('%s: "Minv" needs "M", and no "sigma"', name);
  elseif (! is_none (OPinv) && is_none (sigma))
    error ('%s: "OPinv" needs "sigma"', name);
  elseif (! is_none (sigma))
    sigma = solver_number (name, "sigma", sigma, -Inf);
  endif
  if (! is_none (v0))
    v0 = solver_vector (name, '"v0"', v0);
  endif
  inverse = {OPinv, Minv}{1 + isempty(sigma)};
  problem = posed (name, operator_of (name, A, v0), M, sigma, mode, inverse);
  [w, v] = solver_eigenpairs (name, problem, k, which, v0, ncv, maxiter, tol);
  if (! isempty (sigma))
    w = struct ("normal", sigma + 1 ./ w, "buckling", sigma * w ./ (w - 1),
                "cayley", sigma * (w + 1) ./ (w - 1)).(mode);
  endif
  [~, order] = sort (w);
  if (! with_vectors && isempty (sigma) && which(1) != "B" && problem.dtype(1) != "c")
    order = k:-1:1;
  endif
  v = __cpgpu_numpy__ (v(:,order), [problem.n, k], problem.dtype);
  w = __cpgpu_numpy__ (gpuarray (w(order)), k, v.real.dtype);
endfunction

## The operator whose eigenvalues are sought, and the inner product in which it is Hermitian.
function problem = posed (name, a, M, sigma, mode, inverse)
  n = a.shape(1);
  dtype = sparse_dtype (strrep (a.dtype, "bool", "float64"));
  operator = @(x) of_shape (name, operator_of (name, x, cp.zeros (n, "dtype", dtype)), n);
  of_shape (name, a, n);
  [by_m, weigh] = deal (@(x) x, []);
  if (is_none (M))
    m.matrix = speye (n * ! isempty (sigma), "gpuArray");
  else
    m = operator (M);
    dtype = merge (m.dtype(1) == "c", cp.result_type (dtype, "complex64"), dtype);
    by_m = weigh = operator_on_columns (m, dtype);
  endif
  apply = by_a = operator_on_columns (a, dtype);
  if (! is_none (inverse))
    solve = operator_on_columns (operator (inverse), dtype);
  elseif (! isempty (sigma))
    if (is_none (a.matrix) || is_none (m.matrix))
      error ('%s: with "sigma", a LinearOperator needs "OPinv"', name);
    endif
    solve = inverted (name, "A - sigma * M", double (a.matrix) - sigma * double (m.matrix));
  elseif (! is_none (M))
    if (is_none (m.matrix))
      error ('%s: a LinearOperator "M" needs "Minv"', name);
    endif
    solve = inverted (name, '"M"', double (m.matrix));
  endif
  if (isempty (sigma))
    if (! is_none (M))
      apply = @(x) solve (by_a (x));
    endif
  elseif (strcmp (mode, "normal"))
    apply = @(x) solve (by_m (x));
  elseif (strcmp (mode, "buckling"))
    [apply, weigh] = deal (@(x) solve (by_a (x)), by_a);
  else
    apply = @(x) solve (by_a (x) + sigma * by_m (x));
  endif
  problem = struct ("n", n, "dtype", dtype, "apply", apply, "weigh", weigh, "sigma", sigma);
endfunction

function op = of_shape (name, op, n)
  if (any (op.shape != n))
    error ("%s: the matrices must be %d by %d, but one is %d by %d", name, n, n, op.shape);
  endif
endfunction

function solve = inverted (name, what, matrix)
  solve = __cpgpu_solvers__.inverse_of (matrix);
  if (isempty (solve))
    error ("%s: %s is singular", name, what);
  endif
endfunction
