## AXES = near_axes (NAME, AXES, RANK)
## AXIS = near_axes (NAME, AXIS, RANK, "one")
##
## The axes that the filter NAME works along, from 0.  None stands for all.

function axes = near_axes (name, axes, rank, one)
  if (nargin > 3 && numel (axes) != 1)
    error ('%s: "axis" must be one number', name);
  elseif (is_none (axes))
    axes = 0:rank-1;
  else
    axes = __cpgpu_axes__ (name, axes, rank);
  endif
endfunction
