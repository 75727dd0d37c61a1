## B = cp.linalg.pinv (A, "rcond", 1e-15, "hermitian", false)
## B = cp.linalg.pinv (A, "rtol", RTOL)
##
## The pseudo-inverse of each matrix in the last two axes.  Singular values of
## at most "rcond", or "rtol", times the largest count as zero.  If RTOL is [],
## it is the precision times the longer side.  That is also the default in single
## precision.  With "hermitian", only the lower triangle is read.
##
## Example:
##   cp.linalg.pinv ([1 2; 3 4; 5 6])

function b = pinv (a, varargin)
  [rcond, hermitian, rtol] = read_keywords ("linalg.pinv", with_rtol_named (varargin), "rcond", [],
                                            "hermitian", false, "rtol", {});
  [s, u, vh] = svd_of ("linalg.pinv", a, false, hermitian);
  if (! iscell (rtol))
    if (! isempty (rcond))
      error ('cp.linalg.pinv: give only one of "rcond" and "rtol"');
    endif
    rcond = rtol;
  elseif (isempty (rcond) && strcmp (s.dtype, "float64"))
    rcond = 1e-15;
  endif
  weights = cp.where (is_significant (s, rcond, cp.shape (a)), 1 ./ s, 0);
  b = cp.conj (vh).mT * (weights("..., None") .* cp.conj (u).mT);
endfunction
