## [V, D, FLAG] = __cpgpu_solvers__.eigenpairs (...)
##
## Octave's __eigs__, which eigs calls for all but small problems, on the device.

function varargout = eigenpairs (varargin)
  problem = found = [];
  if (nargin > 0 && nargout <= 3)
    problem = __cpgpu_solvers__.eigen_problem (varargin{:});
  endif
  if (! isempty (problem))
    found = __cpgpu_solvers__.krylov_schur (problem);
  endif
  if (isempty (found))
    [varargout{1:nargout}] = __cpgpu_fallback__ ("__eigs__", varargin{:});
    return;
  endif
  ## ARPACK's start would have taken these from the script's random numbers.
  if (isempty (problem.v0))
    rand (problem.n, 1);
  endif

  values = found.values;
  if (! isempty (problem.sigma))
    values = problem.sigma + 1 ./ values;
  endif
  order = host_order (problem, values, found.values, nargout > 1);
  order = order(1:min (end, problem.k));
  values = values(order);
  missing = problem.k - numel (order);
  if (missing > 0)
    warning ("Octave:eigs:UnconvergedEigenvalues",
             "eigs: %s of the %d requested eigenvalues converged",
             merge (isempty (order), "None", sprintf ("Only %d", numel (order))), problem.k);
  endif
  blank = merge (iscomplex (values) || strcmp (problem.kind, "complex"), complex (NaN, NaN), NaN);
  values = [values(:); repmat(blank, missing, 1)];
  if (problem.issym)
    values = real (values);
  endif
  if (nargout < 2)
    varargout = {gpuarray(values)};
  else
    V = [found.basis * found.vectors(:,order), repmat(blank, problem.n, missing)];
    varargout = {V, diag(gpuarray (values)), double(missing > 0)};
  endif
endfunction

## The order in which Octave gives the eigenvalues VALUES, for which the operator has
## RITZ, the most wanted first.  It depends on whether vectors are wanted too.  With
## them, ARPACK's order for other than real symmetric problems varies from run to
## run; this is its usual one.
function order = host_order (problem, values, ritz, with_vectors)
  order = (1:numel (values))';
  if (strcmp (problem.kind, "symmetric"))
    rises = (strcmp (problem.which, "be")
             || (strcmp (problem.which, "sa") && ! (with_vectors && problem.is_function)));
    if (with_vectors || ! isempty (problem.sigma) || ! strcmp (problem.which, "lm"))
      [~, order] = sort (values, merge (rises, "ascend", "descend"));
    endif
  elseif (strcmp (problem.kind, "complex") && with_vectors)
    order = flipud (order);
  elseif (strcmp (problem.kind, "real") && ! with_vectors)
    pairs = find (imag (ritz(1:end-1)) > 0 & ritz(2:end) == conj (ritz(1:end-1)));
    order([pairs; pairs+1]) = [pairs + 1; pairs];
  endif
endfunction
