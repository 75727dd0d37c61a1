## [X, INFO] = solver_traced (NAME, A, B, OPTIONS)
##
## A square solver of cupyx.scipy.sparse.linalg, with the gradient of the exact solution.

function [x, info] = solver_traced (name, a, b, options)
  caller = ["cupyx.scipy.sparse.linalg." name];
  b = solver_vector (caller, "B", b);
  op = operator_of (caller, a, b);
  dtype = cp.result_type (sparse_dtype (strrep (op.dtype, "bool", "float64")), b.dtype);
  options = __cpgpu_tape__ ("stop", options);
  ## The start and the callback belong to this solve, and only a Hermitian M suits the adjoint.
  own = [{"x0", "callback"}, repmat({"M"}, 1, ! any (strcmp (name, {"cg", "minres"})))];
  named = find (cellfun (@(word) any (strcmp (word, own)), options(1:end-1)));
  later = options;
  later([named, named + 1]) = [];
  solve = @(A, b, start) on_columns (caller, A, b, {later, options}{1 + iscell(start)});
  [x, info] = __cpgpu_solvers__.iterate_traced (caller, solve, double (op.matrix),
                                                double (__cpgpu_plain__ (b)), {}, {}, {});
  x = __cpgpu_numpy__ (x, b.size, merge (iscomplex (x), cp.result_type (dtype, "complex64"), dtype));
endfunction

function [x, info] = on_columns (caller, A, b, options)
  if (issparse (A))
    A = cupyx.scipy.sparse.csr_matrix (A);
  else
    A = cp.reshape (cp.asarray (A), size (A));
  endif
  [x, info] = feval (caller, A, cp.ravel (b), options{:});
  x = __cpgpu_plain__ (x);
endfunction
