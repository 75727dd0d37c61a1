## B = cp.c_ (PART1, PART2, ...)
##
## As cp.r_, but along the last axis, taking vectors as columns.
##
## Example:
##   cp.c_ ([1 2 3], "4:7")

function b = c_ (varargin)
  b = joined_parts ("c_", varargin, -1, 2, 0);
endfunction
