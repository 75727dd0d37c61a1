## [VALUES, VECTORS] = solver_eigenpairs (CALLER, PROBLEM, K, WHICH, V0, NCV, MAXITER, TOL)
##
## K eigenpairs of a Hermitian operator, the most wanted first, by the solver behind eigs.  PROBLEM
## has the fields n, apply, weigh and sigma of __cpgpu_solvers__.eigen_problem, and a dtype.  The
## rest are SciPy's arguments.  VALUES is on the host, and VECTORS is a gpuarray.

function [values, vectors] = solver_eigenpairs (caller, problem, k, which, v0, ncv, maxiter, tol)
  n = problem.n;
  if (k >= n)
    error ('%s: "k" must be below %d; cp.linalg finds all the values of a dense matrix', caller, n);
  endif
  problem.k = k;
  problem.which = lower (which);
  problem.p = min (solver_count (caller, "ncv", ncv, max (2 * k + 1, 20), k + 1), n);
  problem.maxit = solver_count (caller, "maxiter", maxiter, max (10 * n, 300), 1);
  ## The user's functions round to the dtype, and a search for more digits would never settle.
  problem.tol = max (solver_number (caller, "tol", tol), double (cp.finfo (problem.dtype).eps));
  problem.is_tuned = ! is_none (ncv) || problem.maxit < 300;
  problem.kind = merge (problem.dtype(1) == "c", "complex", "symmetric");
  problem.hermitian = true;
  problem.v0 = [];
  if (! is_none (v0))
    v0 = cp.astype (solver_vector (caller, '"v0"', v0, n), problem.dtype);
    if (! cp.any (v0))
      error ('%s: "v0" must not be zero', caller);
    endif
    problem.v0 = double (__cpgpu_plain__ (v0));
  endif
  found = __cpgpu_solvers__.krylov_schur (problem);
  if (isempty (found))
    error ("%s: the operator gave Inf or NaN", caller);
  elseif (numel (found.values) < k)
    error ("cpgpu:no-convergence", "%s: only %d of %d values converged in %d iterations", caller,
           numel (found.values), k, problem.maxit);
  endif
  values = real (found.values(1:k));
  vectors = found.basis * found.vectors(:,1:k);
endfunction
