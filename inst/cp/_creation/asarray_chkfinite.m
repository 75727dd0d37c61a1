## B = cp.asarray_chkfinite (A, "dtype", DTYPE)
##
## As cp.asarray, but Inf or NaN is an error.  It waits to find out.
##
## Example:
##   cp.asarray_chkfinite ([1 2])

function b = asarray_chkfinite (a, varargin)
  [dtype, ~] = read_keywords ("asarray_chkfinite", varargin, "dtype", [], "order", "K");
  b = cp.asarray (a, dtype);
  if (isfloat (b) && ! cp.all (cp.isfinite (b)))
    error ("cp.asarray_chkfinite: the array must not contain Inf or NaN");
  endif
endfunction
