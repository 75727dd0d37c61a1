## N = __cpgpu_random__.point_count (CALLER, WHAT, GIVEN, MOST)
##
## A whole number from 0 to MOST, as a double.  Errors call it WHAT.

function n = point_count (caller, what, given, most)
  n = gather (given);
  if (! (isscalar (n) && __cpgpu_random__.is_whole (n, 0, most)))
    error ("%s: %s must be a whole number from 0 to %d", caller, what, most);
  endif
  n = full (double (n));
endfunction
