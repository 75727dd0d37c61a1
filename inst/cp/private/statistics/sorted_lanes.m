## [LANES, SHAPE, IS_SORTED] = sorted_lanes (CALLER, A, AXIS, KEEPDIMS)
##
## A matrix with a sorted column for each result of reducing A over AXIS.  The
## results, in column-major order, fill SHAPE.  A lone column of float32 or float64
## is left unsorted, since the core can select from it.

function [lanes, shape, is_sorted] = sorted_lanes (caller, a, axis, keepdims)
  shape = a.shape;
  reduced = false (size (shape));
  reduced(reduced_axes (caller, a, axis) + 1) = true;
  [~, order] = sort (! reduced);
  lanes = cp.reshape (cp.transpose (a, order - 1), [prod(shape(reduced)), prod(shape(! reduced))],
                      "order", "F");
  is_sorted = lanes.shape(2) != 1 || ! any (strcmp (a.dtype, {"float32", "float64"}));
  if (is_sorted)
    lanes = sorted_along (lanes, 0, false);
  endif
  shape(reduced) = 1;
  shape = shape(1, keepdims | ! reduced);
endfunction
