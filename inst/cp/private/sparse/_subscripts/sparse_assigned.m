## M = sparse_assigned (M, SUBS, VALUE)
##
## M with VALUE, cast and broadcast, where the cell SUBS chooses.

function m = sparse_assigned (m, subs, value)
  caller = "assignment";
  if (is_none (value))
    error ("%s: elements cannot be deleted under NumPy's rules", caller);
  endif
  [row, col, is_block] = sparse_subscripts (caller, m, subs);
  shape = merge (is_block, {[row.size, col.size]}, {row.shape}){1};
  if (is_sparse_object (value) || issparse (value))
    value = sparse_as (caller, sparse_of (caller, value), "", m.dtype);
  endif
  if (isstruct (value) && is_block && isequal (value.shape, shape))
    value = value.engine;
  else
    value = cp.astype (sparse_dense (value), m.dtype);
    lengths = value.shape;
    if (isequal (lengths(lengths != 1), shape(shape != 1)))
      value = cp.reshape (value, shape);
    elseif (value.size != 1)
      value = cp.broadcast_to (value, shape);
    endif
    value = __cpgpu_plain__ (value);
    if (! islogical (value))
      value = double (value);
    endif
  endif
  if (prod (shape) == 0)
    return;
  endif
  engine = m.engine;
  if (is_block)
    engine(__cpgpu_plain__ (row + 1), __cpgpu_plain__ (col + 1)) = value;
  else
    engine(__cpgpu_plain__ (row + col .* rows (engine) + 1)) = value;
  endif
  m.engine = engine;
  m.lists = {};
endfunction
