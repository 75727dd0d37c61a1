## [X, SHAPE, DIMENSION] = signal_lines (CALLER, A, AXIS, DTYPE)
##
## The array A as a plain 3-d one in the precision of DTYPE, whose second dimension is
## AXIS.  That is entry DIMENSION of A's SHAPE.

function [x, shape, dimension] = signal_lines (caller, a, axis, dtype)
  shape = a.shape;
  if (! isscalar (axis))
    error ('%s: "axis" must be one number', caller);
  elseif (isempty (shape))
    error ("%s: the array must be at least 1-d", caller);
  endif
  dimension = __cpgpu_axes__ (caller, axis, numel (shape)) + 1;
  x = reshape (in_precision_of (dtype, __cpgpu_plain__ (a)), prod (shape(1:dimension - 1)),
               shape(dimension), prod (shape(dimension + 1:end)));
endfunction
