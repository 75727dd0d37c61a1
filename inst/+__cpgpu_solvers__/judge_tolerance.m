## Warn, in the words of Octave's pcg or gmres, of a tolerance that is of no use.

function judge_tolerance (name, tol)
  if (tol >= 1)
    warning ("Input tol is bigger than 1. \n Try to use a smaller tolerance.");
  elseif (tol <= eps / 2)
    warning ("Input tol may not be achievable by %s. \n Try to use a bigger tolerance%s", name,
             merge (strcmp (name, "pcg"), "", "."));
  endif
endfunction
