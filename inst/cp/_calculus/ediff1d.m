## B = cp.ediff1d (A, "to_end", AFTER, "to_begin", BEFORE)
##
## The differences of neighbours in cp.ravel (A), between the elements of BEFORE
## and of AFTER.
##
## Example:
##   cp.ediff1d ([1 4 9], "to_begin", 0)

function b = ediff1d (a, varargin)
  [after, before] = read_keywords ("ediff1d", varargin, "to_end", [], "to_begin", []);
  a = cp.ravel (a);
  b = a("1:") - a(":-1");
  parts = {before, b, after};
  parts = parts(! cellfun (@is_none, parts));
  if (numel (parts) > 1)
    b = cp.concatenate (parts, "axis", [], "dtype", a.dtype);
  endif
endfunction
