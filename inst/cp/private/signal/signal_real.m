## X = signal_real (CALLER, WHAT, X, LEAST)
##
## The argument X, which is one real number, as a host double.  With LEAST, it must be
## whole and no smaller.  Errors call it WHAT.

function x = signal_real (caller, what, x, least)
  if (isgpuarray (x))
    x = gather (x);
  endif
  if (! (isscalar (x) && isreal (x) && ! ischar (x)))
    error ("%s: %s must be one real number", caller, what);
  endif
  x = full (double (x));
  if (nargin > 3 && ! (x >= least && rem (x, 1) == 0))
    whole_numbers (caller, what, x, least);
  endif
endfunction
