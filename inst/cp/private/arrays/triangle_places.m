## [I, J] = triangle_places (CALLER, N, OPTIONS)
##
## cp.tril_indices and cp.triu_indices, as CALLER names them.

function [i, j] = triangle_places (caller, n, options)
  [k, m] = read_keywords (caller, options, "k", 0, "m", []);
  n = one_number (caller, '"n"', n, 0);
  if (is_none (m))
    m = n;
  endif
  diagonal = iota (one_number (caller, '"m"', m, 0)) - iota (n, 1);
  keeps = merge (caller(4) == "l", @le, @ge);
  [i, j] = cp.nonzero (keeps (diagonal, one_number (caller, '"k"', k)));
endfunction
