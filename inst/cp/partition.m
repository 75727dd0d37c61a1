## B = cp.partition (A, KTH, ...)
##
## A with the elements at the indices KTH along "axis", the last unless given,
## where sorting would put them: none larger before, and none smaller after.
## "descending", true asks for the reverse.  NaN comes last in either order.
##
## Example:
##   cp.partition ([7 1 5 3], 1)(1)

function B = partition (A, KTH, varargin)
  [A, axis, turn] = partition_options ("partition", A, KTH, varargin);
  B = turn (cp.sort (turn (A), axis));
endfunction
