## Y = shuffled (CALLER, A, AXIS)
##
## A in random order along an axis.

function y = shuffled (caller, a, axis)
  axis = whole_numbers (caller, '"axis"', axis, -Inf, 1);
  a = cp.asarray (a);
  count = a.shape(__cpgpu_axes__ (caller, axis, a.ndim) + 1);
  y = cp.random.choice (a, count, false, "axis", axis);
endfunction
