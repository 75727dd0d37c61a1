## [A, AXIS] = one_axis (CALLER, A, AXIS)
##
## The array and the one axis, from 0, that cp.CALLER works along.  With no AXIS,
## or no axes, A is ravelled.

function [a, axis] = one_axis (caller, a, axis)
  a = cp.asarray (a);
  if (is_none (axis))
    a = cp.ravel (a);
    axis = 0;
  elseif (numel (axis) != 1)
    error ('%s: "axis" must be one number', full_name_of (caller));
  elseif (a.ndim == 0)
    a = cp.ravel (a);
  endif
  axis = __cpgpu_axes__ (caller, axis, a.ndim);
endfunction
