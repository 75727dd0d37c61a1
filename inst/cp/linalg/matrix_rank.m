## R = cp.linalg.matrix_rank (A, "tol", TOL, "hermitian", false, "rtol", RTOL)
##
## For each matrix in the last two axes, how many singular values exceed TOL, or
## RTOL times the largest.  By default RTOL is the precision times the longer
## side.  With "hermitian", only the lower triangle is read.
##
## Example:
##   cp.linalg.matrix_rank (magic (4))

function r = matrix_rank (a, varargin)
  [tol, hermitian, rtol] = read_keywords ("linalg.matrix_rank", with_rtol_named (varargin),
                                          "tol", [], "hermitian", false, "rtol", []);
  a = cp.asarray (a);
  if (! isempty (tol) && ! isempty (rtol))
    error ('cp.linalg.matrix_rank: give only one of "tol" and "rtol"');
  elseif (a.ndim < 2)
    r = cp.astype (cp.any (a), "int64");
    return;
  endif
  s = svd_of ("linalg.matrix_rank", a, false, hermitian);
  if (isempty (tol))
    r = cp.sum (is_significant (s, rtol, a.shape), "axis", -1);
  else
    tol = cp.asarray (tol);
    r = cp.sum (s > tol("..., None"), "axis", -1);
  endif
endfunction
