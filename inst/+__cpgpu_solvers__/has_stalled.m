## Whether the iterate X is the EARLIER one, as Octave's solvers judge that.

function yes = has_stalled (x, earlier)
  norms = gather ([norm(x - earlier), norm(x)]);
  yes = norms(1) <= eps * norms(2);
endfunction
