## M = sparse_of (CALLER, X, IS_ARRAY)
##
## The sparse_state of any matrix, sparse or dense, on the host or the device.  One of Octave's
## is "csc", and a dense one "coo".  With IS_ARRAY, a dense vector keeps its one axis.

function m = sparse_of (caller, x, is_array = false)
  if (is_sparse_object (x))
    m = state_of (x);
  elseif (! (isnumeric (x) || islogical (x)))
    error ("%s: expected a sparse or dense matrix, not a %s", caller, class (x));
  elseif (issparse (x))
    dtype = merge (islogical (x), "bool", merge (iscomplex (x), "complex128", "float64"));
    m = sparse_state (gpuarray (x), dtype, "csc", is_array);
  else
    x = cp.asarray (x);
    if (x.ndim > 2 || (is_array && x.ndim == 0))
      error ("%s: a sparse matrix cannot have %d axes", caller, x.ndim);
    endif
    dtype = sparse_dtype (x.dtype);
    matrix = cp.reshape (cp.astype (x, dtype), [1, 1, x.shape](end-1:end), "order", "F");
    m = sparse_state (__cpgpu__ ("sparse", __cpgpu_plain__ (matrix)), dtype, "coo", is_array,
                      is_array && x.ndim == 1);
  endif
endfunction
