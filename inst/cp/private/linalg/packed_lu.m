## [LU, PIVOTS, ORDER] = packed_lu (CALLER, A, CHECKS)
##
## What cupyx.scipy.linalg.lu_factor gives, and the row of L * U that each row of A is.

function [lu, pivots, order] = packed_lu (caller, a, checks)
  a = cp.asarray (a);
  [lu, stack, dtype] = as_pages (caller, cp.astype (a, cp.result_type (a.dtype, "float32")));
  [m, n, count] = size (lu);
  if (isempty (lu))
    pivots = zeros (min (m, n), count, "gpuArray");
    order = gpuarray (0:m - 1)' + zeros (1, count);
  elseif (checks && ! all (isfinite (lu(:))))
    error ("%s: the array must not contain Inf or NaN", caller);
  else
    [lu, pivots, order] = __cpgpu__ ("page_lu", lu);
  endif
  lu = as_stack (lu, stack, [m, n], dtype);
  pivots = as_stack (pivots, stack, min (m, n), "int32") - 1;
  order = as_stack (order, stack, m, "int64");
endfunction
