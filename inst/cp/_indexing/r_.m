## B = cp.r_ (PART1, PART2, ...)
##
## Join scalars, arrays and slices along the first axis.  A slice is as for
## cp.mgrid.  A first string "AXIS,RANK,PLACE" chooses the axis, the least number
## of axes, and where those of a part that has fewer go.
##
## Example:
##   cp.r_ ("1:4", 0, [8 9])

function b = r_ (varargin)
  b = joined_parts ("r_", varargin, 0, 1, -1);
endfunction
