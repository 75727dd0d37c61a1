## K = cp.argpartition (A, KTH, ...)
##
## The indices that arrange A as cp.partition does.
##
## Example:
##   cp.argpartition ([7 1 5 3], 1)(1)

function K = argpartition (A, KTH, varargin)
  [A, axis, turn] = partition_options ("argpartition", A, KTH, varargin);
  K = cp.argsort (turn (A), axis);
endfunction
