## N = one_number (CALLER, WHAT, X, LEAST)
##
## The argument X of cp.CALLER as one whole host number, not below LEAST.

function n = one_number (caller, what, x, least = -Inf)
  n = whole_numbers (caller, what, x, least, 1);
endfunction
