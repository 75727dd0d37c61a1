## C = cupyx.scipy.linalg.companion (A)
##
## The matrix whose eigenvalues are the roots of the polynomial in the last axis of A,
## which has its highest power first.
##
## Example:
##   cupyx.scipy.linalg.companion ([1 -10 31 -30])

function C = companion (a)
  name = "cupyx.scipy.linalg.companion";
  a = cp.atleast_1d (a);
  n = a.shape(end) - 1;
  if (n < 1)
    error ("%s: there must be at least 2 coefficients", name);
  elseif (cp.any (a("..., 0") == 0))
    error ("%s: the first coefficient must not be zero", name);
  endif
  C = cp.where (iota (n, 1) == 0, -a("..., None, 1:") ./ a("..., None, :1"),
                iota (n, 1) == iota (n) + 1);
endfunction
