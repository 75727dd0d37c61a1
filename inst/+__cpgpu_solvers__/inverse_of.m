## A function that solves with A, or empty if that is singular.  A sparse matrix keeps its own
## factors.

function solve = inverse_of (A)
  if (issparse (A))
    solve = @(x) A \ x;
  else
    [L, U, order] = lu (A, "vector");
    solve = @(x) U \ (L \ x(order));
  endif
  warning ("error", "Octave:nearly-singular-matrix", "local");
  [~, usable] = __cpgpu_solvers__.try_preconditioner (struct ("precondition", solve),
                                                      ones (rows (A), 1, "gpuArray"));
  if (! usable)
    solve = [];
  endif
endfunction
