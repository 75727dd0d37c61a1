## OP = operator_of (CALLER, A, B)
##
## Any matrix or LinearOperator as a struct.  A function will do too, given a vector B that it
## could have made.
##
##   shape, dtype
##   forth, back   the products of A and of its adjoint with an array of one or two axes
##   matrix        A as a gpuarray, sparse or full; or [] if there are only the functions

function op = operator_of (caller, a, b = [])
  if (isa (a, "__cpgpu_objects__.linear_operator"))
    op = state_of (a);
  elseif (is_function_handle (a))
    if (is_none (b))
      error ("%s: a function has no shape; wrap it in a LinearOperator", caller);
    endif
    op = operator_from (caller, [b.size, b.size], "", {a, [], [], []}, b.dtype);
  elseif (is_sparse_object (a) || issparse (a))
    m = sparse_of (caller, a);
    op = struct ("shape", size (m.engine), "dtype", m.dtype, "matrix", {m.engine},
                 "forth", @(x) __cpgpu__ ("matrix_apply", m.engine, m.dtype, x, 0),
                 "back", @(x) __cpgpu__ ("matrix_apply", m.engine', m.dtype, x, 0));
  elseif (isnumeric (a) || islogical (a))
    a = cp.atleast_2d (with_rank (caller, a, 0, 2));
    op = struct ("shape", a.shape, "dtype", a.dtype, "matrix", {__cpgpu_plain__(a)},
                 "forth", @(x) a * x, "back", @(x) a' * x);
  else
    error ("%s: expected a matrix, a LinearOperator or a function, not a %s", caller, class (a));
  endif
endfunction
