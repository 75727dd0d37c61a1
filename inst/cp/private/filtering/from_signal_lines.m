## A = from_signal_lines (X, SHAPE, DIMENSION, DTYPE)
##
## The inverse of signal_lines, for lines that may have another length by now.

function a = from_signal_lines (x, shape, dimension, dtype)
  shape(dimension) = columns (x);
  a = __cpgpu_numpy__ (x, shape, dtype);
endfunction
