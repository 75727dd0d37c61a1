## X = solver_number (CALLER, KEYWORD, X, LEAST)
##
## The value of a keyword as a real host double, not below LEAST.

function x = solver_number (caller, keyword, x, least = 0)
  x = gather (x);
  if (! ((isnumeric (x) || islogical (x)) && isreal (x) && isscalar (x) && x >= least))
    error ('%s: "%s" must be a real number%s', caller, keyword,
           merge (isinf (least), "", sprintf (", not below %g", least)));
  endif
  x = double (x);
endfunction
