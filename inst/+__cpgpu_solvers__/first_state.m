## The state from which conjugate_steps, if IS_PCG, or stabilized_steps begins at X.  R is the
## residual, NORMS those of its columns, and Z is R preconditioned, or empty.  Only the columns
## GOING will be used.

function s = first_state (system, is_pcg, x, r, z, norms, going)
  ## Squares are summed in a unit that keeps them in range.
  s = struct ("x", x, "r", r, "z", z, "unit", pow2 (-round (log2 (norms))));
  if (is_pcg)
    count = columns (r);
    [s.p, s.rho, s.squares] = deal (zeros (size (r), "gpuArray"), ones (1, count), sumsq (r, 1));
    s.is_plain(1:count) = ! system.is_preconditioned && all (abs (log2 (norms(going))) < 30);
  else
    [s.p, s.rho, s.shadow] = deal (r, dot (r, r, 1), r);
  endif
endfunction
