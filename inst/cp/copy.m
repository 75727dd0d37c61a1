## B = cp.copy (A)
##
## The same values. Arrays are values, so B = A does as well.
##
## Example:
##   cp.copy ([1 2 3])

function B = copy (A, varargin)
  B = cp.asarray (A, "order", read_keywords ("copy", varargin, "order", "K"));
endfunction
