## C = cp.linalg.cond (A, "p", P)
##
## The condition number of each matrix in the last two axes: its norm times that of its
## inverse, with P as "ord" of cp.linalg.matrix_norm.  By default P is 2.  Only for 2
## and -2 may the matrices be oblong.  A singular one gives Inf.
##
## Example:
##   cp.linalg.cond ([1 2; 3 4], 1)

function c = cond (x, varargin)
  name = "linalg.cond";
  p = gather (read_keywords (name, varargin, "p", ""));
  x = cp.asarray (x);
  by_values = isempty (p) || isequal (p, 2) || isequal (p, -2);
  [pages, stack, dtype] = as_pages (name, x, ! by_values);
  if (any (x.shape(end-1:end) == 0))
    error ("cp.%s: the matrices must not be empty", name);
  elseif (by_values)
    s = svd_of (name, x);
    ends = merge (isequal (p, -2), [-1, 0], [0, -1]);
    c = s("...", ends(1)) ./ s("...", ends(2));
  else
    inverse = pages;
    if (! isempty (pages))
      inverse = __cpgpu__ ("solve_pages", pages);
    endif
    is_singular = as_stack (any (page_pivots (pages) == 0, 1), stack, [], "bool");
    ## What a singular matrix leaves may not be finite, which the norm "nuc" would refuse.
    inverse = cp.where (is_singular("..., None, None"), 0,
                        as_stack (inverse, stack, size (pages, 1:2), dtype));
    extent = @(a) norm_of (name, a, p, x.ndim - [2, 1], false, true);
    c = cp.where (is_singular, NaN, extent (x) .* extent (inverse));
  endif
  c = cp.where (cp.isnan (c) & ! cp.any (cp.isnan (x), "axis", [-2, -1]), Inf, c);
endfunction
