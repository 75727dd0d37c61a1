## M = sparse_transposed (M, IS_ADJOINT)
##
## The transpose of M, or its adjoint.  The engine keeps both, so a loop makes each once.

function m = sparse_transposed (m, is_adjoint)
  conjugates = is_adjoint && m.dtype(1) == "c";
  if (m.is_vector)
    if (conjugates)
      m = sparse_mapped (m, @(x) cp.conj (x));
    endif
    return;
  elseif (conjugates)
    m.engine = m.engine';
  else
    m.engine = m.engine.';
  endif
  m.shape = m.shape([2, 1]);
  m.by_rows = ! m.by_rows;
  if (m.format(2) == "s")
    m.format = merge (m.by_rows, "csr", "csc");
  endif
  if (conjugates || m.format(1) == "d")
    m.lists = {};
  elseif (m.format(2) == "o" && ! isempty (m.lists))
    m.lists = m.lists([1, 3, 2]);
  endif
endfunction
