## B = sparse_triangle (NAME, A, OPTIONS)
##
## cupyx.scipy.sparse.tril, or triu.

function b = sparse_triangle (name, a, options)
  caller = ["cupyx.scipy.sparse." name];
  [k, format] = read_keywords (caller, options, "k", 0, "format", "");
  m = sparse_of (caller, a);
  k = min (max (whole_numbers (caller, '"k"', k, -Inf, 1), -rows (m.engine)), columns (m.engine));
  part = sparse_state (__cpgpu__ (name, m.engine, k), m.dtype, "coo", m.is_array);
  part.by_rows = m.by_rows;
  b = sparse_object (sparse_as (caller, part, format));
endfunction
