## X = cupyx.scipy.linalg.solve_triangular (A, B, "trans", 0, "lower", false,
##     "unit_diagonal", false, "overwrite_b", false, "check_finite", true)
##
## Solve A * X = B with the upper or "lower" triangle of each square matrix in the last
## two axes of A.  B is a vector, or matrices whose other axes broadcast.  "trans" is 1
## or "T" to solve with the transpose, and 2 or "C" with the adjoint.  With
## "unit_diagonal", the diagonal counts as ones.  A zero on it is an error, and so is
## Inf or NaN if "check_finite".
##
## Example:
##   cupyx.scipy.linalg.solve_triangular ([2 1; 0 4], [4 8])

function x = solve_triangular (a, b, varargin)
  name = "cupyx.scipy.linalg.solve_triangular";
  [trans, is_lower, is_unit, ~, checks] = ...
    read_keywords (name, varargin, "trans", "N", "lower", false, "unit_diagonal", false,
                   "overwrite_b", false, "check_finite", true);
  [a, b, finish, adjoint] = given_system (name, a, b, trans);
  if (! isempty (b))
    faults = {};
    if (checks)
      faults = {! (all (isfinite (a(:))) & all (isfinite (b(:)))), ...
                "the arrays must not contain Inf or NaN"};
    endif
    if (! is_unit)
      n = rows (a);
      diagonals = reshape (a, n * n, [])(1:n+1:end,:);
      faults(end+1,:) = {any(diagonals(:) == 0), ...
                         "the matrix is singular, with a zero on its diagonal"};
    endif
    raise_first (name, faults);
    b = __cpgpu__ ("page_triangle_solve", a, b, adjoint, ! is_lower, is_unit);
  endif
  x = finish (b);
endfunction
