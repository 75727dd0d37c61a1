## X = cupyx.scipy.linalg.lu_solve ({LU, PIV}, B, "trans", 0, "overwrite_b", false,
##     "check_finite", true)
##
## Solve A * X = B from the factors that cupyx.scipy.linalg.lu_factor gave.  B is a
## vector, or matrices whose other axes broadcast.  "trans" is 1 to solve with the
## transpose, and 2 with the adjoint.  Without "check_finite", which also checks the
## pivots, nothing waits.
##
## Example:
##   [lu, piv] = cupyx.scipy.linalg.lu_factor ([1 2; 3 4]);
##   cupyx.scipy.linalg.lu_solve ({lu, piv}, [5 11])

function x = lu_solve (lu_and_piv, b, varargin)
  name = "cupyx.scipy.linalg.lu_solve";
  [trans, ~, checks] = read_keywords (name, varargin, "trans", 0, "overwrite_b", false,
                                      "check_finite", true);
  if (! (iscell (lu_and_piv) && numel (lu_and_piv) == 2))
    error ("%s: the factors must be the cell {LU, PIV}", name);
  endif
  lu = cp.asarray (lu_and_piv{1});
  pivots = cp.atleast_1d (as_indices (name, "the pivots", lu_and_piv{2}));
  [packed, b, finish, adjoint, stack] = given_system (name, lu, b, trans);
  n = rows (packed);
  if (! isequal (pivots.shape, lu.shape(1:end-1)))
    error ("%s: there must be a pivot for each row of LU", name);
  elseif (! isempty (b))
    if (! isempty (stack))
      pivots = cp.broadcast_to (pivots, [stack, n]);
    endif
    pivots = reshape (__cpgpu_plain__ (pivots), [], n).';
    if (checks)
      raise_first (name, {! all(isfinite (b(:))), "B must not contain Inf or NaN";
                          any((pivots < (gpuarray (0):n-1)' | pivots >= n)(:)), ...
                          "each pivot must be its own row, or a later one"});
    endif
    b = __cpgpu__ ("page_lu_solve", packed, b, adjoint, int32 (pivots + 1));
  endif
  x = finish (b);
endfunction
