## X = one_number (CALLER, WHAT, X)
##
## The argument X, which is one real number, as a host double.  Errors call it WHAT.

function x = one_number (caller, what, x)
  x = gather (x);
  if (! ((isnumeric (x) || islogical (x)) && isreal (x) && isscalar (x)))
    error ("%s: %s must be a real number", caller, what);
  endif
  x = full (double (x));
endfunction
