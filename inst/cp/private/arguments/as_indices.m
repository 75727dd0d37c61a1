## K = as_indices (CALLER, WHAT, X)
##
## Integers, bools or whole host numbers as an int64 array.  Errors call them WHAT.

function k = as_indices (caller, what, x)
  if (! isgpuarray (x))
    whole_numbers (caller, what, x);
  elseif (isfloat (x))
    error ("%s: %s must be integers, not %s", full_name_of (caller), what, cp.asarray (x).dtype);
  endif
  k = cp.astype (x, "int64");
endfunction
