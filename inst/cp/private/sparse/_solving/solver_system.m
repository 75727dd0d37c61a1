## SYSTEM = solver_system (CALLER, A, B, X0, M, CALLBACK)
##
## A square system of cupyx.scipy.sparse.linalg, as __cpgpu_solvers__.linear_system gives one.  It
## also has its dtype, the norm of B as its scale, the function result that makes the user's array
## of an iterate, and the callback, which may be empty.

function system = solver_system (caller, a, b, x0, m, callback)
  b = solver_vector (caller, "B", b);
  n = b.size;
  op = operator_of (caller, a, b);
  if (any (op.shape != n))
    error ("%s: A must be square, with as many rows as B (%d), but has the shape %s", caller, n,
           mat2str (op.shape));
  elseif (! (is_none (callback) || is_function_handle (callback)))
    error ('%s: "callback" must be a function handle', caller);
  endif
  dtype = cp.result_type (sparse_dtype (strrep (op.dtype, "bool", "float64")), b.dtype);
  system.precondition = @(x) x;
  system.is_preconditioned = ! is_none (m);
  system.calls_functions = is_none (op.matrix);
  if (system.is_preconditioned)
    inverse = operator_of (caller, m, cp.astype (b, dtype));
    if (any (inverse.shape != n))
      error ('%s: "M" must have the shape of A', caller);
    elseif (inverse.dtype(1) == "c")
      dtype = cp.result_type (dtype, "complex64");
    endif
    system.precondition = operator_on_columns (inverse, dtype);
    system.calls_functions |= is_none (inverse.matrix);
  endif
  system.multiply = operator_on_columns (op, dtype);
  system.b = double (__cpgpu_plain__ (b));
  if (is_none (x0))
    system.x0 = zeros (n, 1, "gpuArray");
  elseif (strcmp (x0, "Mb"))
    system.x0 = system.precondition (system.b);
  else
    system.x0 = double (__cpgpu_plain__ (cp.astype (solver_vector (caller, '"x0"', x0, n), dtype)));
  endif
  system.dtype = dtype;
  system.scale = gather (norm (system.b));
  system.result = @(x) __cpgpu_numpy__ (x, n, dtype);
  system.callback = callback;
endfunction
