## VALUES = cp.setdiff1d (A, B, "assume_unique", false)
##
## The different elements of A that are not in B, sorted; with "assume_unique", in
## their order.
##
## Example:
##   cp.setdiff1d ([1 3 4 3], [3 2])

function values = setdiff1d (a, b, varargin)
  values = cp.ravel (as_operand (a));
  if (! read_flags ("setdiff1d", varargin, "assume_unique"))
    values = cp.unique (values);
  endif
  values = values(cp.isin (values, b, "invert", true));
endfunction
