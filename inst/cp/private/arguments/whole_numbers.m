## N = whole_numbers (CALLER, WHAT, X, LEAST, COUNT)
##
## The argument X of cp.CALLER as a host row of whole numbers, none below LEAST.
## With COUNT, there must be that many.  Errors call it WHAT.

function n = whole_numbers (caller, what, x, least = -Inf, count = numel (x))
  n = gather (x);
  if (! ((isnumeric (n) || islogical (n)) && isreal (n)
         && all (isfinite (n(:)) & n(:) == fix (n(:)))))
    error ("%s: %s must be given in whole numbers", full_name_of (caller), what);
  elseif (numel (n) != count)
    error ("%s: %s must be %d number%s",
           full_name_of (caller), what, count, merge (count == 1, "", "s"));
  endif
  ## Adding 0 turns -0, which would count as a float, into 0.
  n = full (double (n(:).')) + 0;
  if (any (n < least))
    error ("%s: %s must be at least %d", full_name_of (caller), what, least);
  endif
endfunction
