## Y = cupyx.scipy.special.multigammaln (A, D)
##
## The logarithm of the multivariate gamma function of dimension D.  Every
## element of A must be above (D - 1) / 2, and the call waits to see that.
##
## Example:
##   cupyx.scipy.special.multigammaln ([2.5 4], 3)

function Y = multigammaln (A, D)
  name = "cupyx.scipy.special.multigammaln";
  if (nargin != 2)
    error ("%s: takes 2 arguments", name);
  elseif (! (isnumeric (D) && isscalar (D) && isreal (D) && isfinite (D) && D == fix (D) && D >= 1))
    error ("%s: D must be a positive whole number", name);
  endif
  A = cp.asarray (A);
  D = double (gather (D));
  if (! any (A.dtype(1) == "fc"))
    A = cp.astype (A, "float64");
  endif
  if (! isreal (A) || cp.any (A <= (D - 1) / 2))
    error ("%s: A must be real, and above (D - 1) / 2", name);
  endif
  Y = cp.asarray (D * (D - 1) / 4 * log (pi));
  for k = 0:D - 1
    Y += cupyx.scipy.special.gammaln (A - k / 2);
  endfor
endfunction
