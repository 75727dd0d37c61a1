## B = along_axis (V, AXIS, NDIM)
##
## The elements of V along AXIS of NDIM axes, the others of length 1.

function b = along_axis (v, axis, ndim)
  shape = ones (1, ndim);
  shape(axis + 1) = numel (v);
  b = cp.reshape (v, shape);
endfunction
