## B = cp.select (CONDITIONS, CHOICES, "default", 0)
##
## In each place, the element of the first of CHOICES whose condition is true
## there, or else "default".  Both are cells, and all broadcast.
##
## Example:
##   x = cp.arange (5); cp.select ({x < 1, x > 3}, {10, x}, -1)

function b = select (conditions, choices, varargin)
  default = read_keywords ("select", varargin, "default", 0);
  [conditions, choices] = deal (as_list (conditions), as_list (choices));
  if (isempty (conditions) || numel (conditions) != numel (choices))
    error ("cp.select: needs at least one condition, and a choice for each");
  elseif (! all (cellfun (@(mask) islogical (mask), conditions)))
    error ("cp.select: the conditions must be of bools");
  endif
  dtype = cp.result_type (choices{:}, default);
  b = cp.astype (default, dtype);
  for k = numel (choices):-1:1
    b = cp.where (conditions{k}, cp.astype (choices{k}, dtype), b);
  endfor
endfunction
