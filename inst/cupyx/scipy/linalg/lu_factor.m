## [LU, PIV] = cupyx.scipy.linalg.lu_factor (A, "overwrite_a", false, "check_finite", true)
##
## The LU factors of each matrix in the last two axes, for cupyx.scipy.linalg.lu_solve.
## LU has U on and above its diagonal, and L, without its ones, below.  Row K was
## exchanged with row PIV(K), from 0.  It warns of a pivot that is zero.
##
## Example:
##   [lu, piv] = cupyx.scipy.linalg.lu_factor ([1 2; 3 4])

function [lu, piv] = lu_factor (a, varargin)
  name = "cupyx.scipy.linalg.lu_factor";
  [~, checks] = read_keywords (name, varargin, "overwrite_a", false, "check_finite", true);
  [lu, piv] = packed_lu (name, a, checks);
  if (piv.size > 0 && cp.any (cp.diagonal (lu, 0, -2, -1) == 0))
    warning ("Octave:singular-matrix", "%s: the matrix is singular, with a pivot of zero", name);
  endif
endfunction
