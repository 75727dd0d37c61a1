## Say how the solver NAME has ended.

function report_iteration (name, flag, relres, iter, tol)
  if (flag == 0)
    printf ("%s converged at iteration %d, with relative residual %.2g\n", name, iter, relres);
    return;
  endif
  reasons = {"it reached the most iterations", "the preconditioner is singular", "it stagnated", ...
             "a number became too large or too small", ...
             "the preconditioner is not positive definite"};
  printf ("%s stopped short of the tolerance %.2g because %s\n", name, tol, reasons{flag});
  printf ("The result, from iteration %d, has relative residual %.2g\n", iter, relres);
endfunction
