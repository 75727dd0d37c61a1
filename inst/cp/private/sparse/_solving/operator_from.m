## OP = operator_from (CALLER, SHAPE, DTYPE, FUNCTIONS, PROBE)
##
## An operator, as operator_of gives it, from the user's {MATVEC, RMATVEC, MATMAT, RMATMAT}, of
## which any but the first may be [].  An empty DTYPE is learnt from zeros of the dtype PROBE.

function op = operator_from (caller, shape, dtype, functions, probe)
  if (! is_function_handle (functions{1})
      || ! all (cellfun (@(f) is_function_handle (f) || is_none (f), functions)))
    error ('%s: "matvec" and its kin must be function handles', caller);
  endif
  op = struct ("shape", shape, "dtype", dtype, "matrix", [],
               "forth", @(x) applied (caller, functions{[1, 3]}, shape(1), x),
               "back", @(x) applied (caller, functions{[2, 4]}, shape(2), x));
  if (isempty (dtype))
    op.dtype = op.forth (cp.zeros (shape(2), "dtype", probe)).dtype;
  endif
endfunction

function y = applied (caller, on_vector, on_matrix, count, x)
  shape = [count, x.shape(2:end)];
  if (isempty (on_vector) && isempty (on_matrix))
    error ('%s: this needs the adjoint, so give a LinearOperator with "rmatvec"', caller);
  elseif (x.ndim == 1 && ! isempty (on_vector))
    y = cp.asarray (on_vector (x));
  elseif (! isempty (on_matrix))
    y = cp.asarray (on_matrix (cp.reshape (x, [x.shape, 1](1:2))));
  elseif (shape(2) == 0)
    y = cp.zeros (shape, "dtype", x.dtype);
  else
    y = cp.stack (cellfun (@(column) applied (caller, on_vector, [], count, column),
                           cp.unstack (x, "axis", 1), "UniformOutput", false), "axis", 1);
  endif
  own = y.shape;
  if (! (numel (own) == numel (shape) && all (own == shape)))
    if (y.size != prod (shape) || nnz (shape != 1) > 1)
      error ("%s: the operator gave the shape %s, not %s", caller, mat2str (own), mat2str (shape));
    endif
    y = cp.reshape (y, shape);
  endif
endfunction
