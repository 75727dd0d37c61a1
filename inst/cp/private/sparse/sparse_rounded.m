## M = sparse_rounded (M)
##
## M, after the engine has computed in doubles, with only numbers of its dtype.

function m = sparse_rounded (m)
  if (! any (strcmp (m.dtype, {"float64", "complex128"})))
    m = sparse_mapped (m, @(x) x);
  endif
endfunction
