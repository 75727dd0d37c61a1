## [ROW, COL, VALUES] = sparse_entries (M, BY_ROWS)
##
## The nonzero elements of M, with int64 indices.  Column by column is the engine's own order.

function [row, col, values] = sparse_entries (m, by_rows = false)
  if (by_rows && ! m.is_vector)
    engine = m.engine.';
    [col, row] = __cpgpu__ ("matrix_indices", engine);
  else
    engine = m.engine;
    [row, col] = __cpgpu__ ("matrix_indices", engine);
  endif
  values = __cpgpu__ ("matrix_elements", engine, m.dtype);
endfunction
