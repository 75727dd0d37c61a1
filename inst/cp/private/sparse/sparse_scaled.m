## M = sparse_scaled (M, FACTOR)
##
## M times a scalar.  The engine's multiples share the pattern, and are scaled in the product that
## uses them.

function m = sparse_scaled (m, factor)
  if (strcmp (m.dtype, "float64") && ! isgpuarray (factor) && isreal (factor) && isfinite (factor))
    m.engine *= double (factor);
    m.lists = {};
  else
    m = sparse_mapped (m, @(x) x .* factor);
  endif
endfunction
