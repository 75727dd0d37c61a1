## B = cp.apply_over_axes (F, A, AXES)
##
## A = F (A, AXIS) for each of AXES in turn.  An axis that F takes away is put
## back, with length 1.
##
## Example:
##   cp.apply_over_axes (@(a, axis) cp.sum (a, axis), ones (2, 3, 4), [0 2])

function b = apply_over_axes (f, a, axes)
  f = as_function ("apply_over_axes", "F", f);
  b = cp.asarray (a);
  rank = b.ndim;
  for axis = whole_numbers ("apply_over_axes", "the axes", axes)
    axis = __cpgpu_axes__ ("apply_over_axes", axis, rank);
    b = cp.asarray (f (b, axis));
    if (b.ndim == rank - 1)
      b = cp.expand_dims (b, axis);
    elseif (b.ndim != rank)
      error ("cp.apply_over_axes: F must keep the axes, or take one away");
    endif
  endfor
endfunction
