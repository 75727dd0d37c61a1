## Y = sparse_indexed (M, SUBS)
##
## The elements of M that the cell SUBS chooses: an array, or a sparse_state.

function y = sparse_indexed (m, subs)
  [row, col, is_block] = sparse_subscripts ("index", m, subs);
  format = merge (m.format(1) == "d", "csr", m.format);
  if (! is_block || row.ndim + col.ndim == 0)
    y = __cpgpu__ ("matrix_elements", m.engine, m.dtype, row + col .* rows (m.engine));
    if (y.ndim == 2)
      y = sparse_as ("index", sparse_of ("index", y, m.is_array), format);
    elseif (y.ndim == 1 && ! m.is_array)
      y = y("None, :");
    endif
    return;
  endif
  if (row.size == 0 || col.size == 0)
    none = iota (0);
    engine = sparse_assembled ([row.size, col.size], none, none, cp.astype (none, m.dtype), true);
    engine = engine.engine;
  else
    engine = m.engine(from_one (row, rows (m.engine)), from_one (col, columns (m.engine)));
  endif
  is_vector = m.is_array && row.ndim + col.ndim == 1;
  if (is_vector && col.ndim == 0)
    engine = engine.';
  endif
  y = sparse_state (engine, m.dtype, merge (is_vector && ! m.is_vector, "coo", format), m.is_array,
                    is_vector);
endfunction

## A colon spares the engine a pass, and for rows two transposes.
function k = from_one (k, extent)
  if (k.size == extent && cp.array_equal (cp.ravel (k), iota (extent)))
    k = ":";
  else
    k = __cpgpu_plain__ (k + 1);
  endif
endfunction
