## The eigenvectors and eigenvalues of a Hermitian A, or [] where rounding decides
## the host's root or logarithm: for an eigenvalue near zero, or a negative one of
## a complex matrix, which its Schur form puts on either side of the branch cut.

function [v, values, is_definite] = hermitian_spectrum (a)
  [v, values] = eig (a, "vector");
  known = gather (values);
  is_definite = known(1) > 0;
  if (min (abs (known)) <= 4 * rows (a) * eps (max (abs (known)))
      || (iscomplex (a) && ! is_definite))
    [v, values] = deal ([]);
  endif
endfunction
