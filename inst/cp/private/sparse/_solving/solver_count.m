## N = solver_count (CALLER, KEYWORD, N, DEFAULT, LEAST)
##
## The value of a keyword as a whole host number, not below LEAST.  [] gives DEFAULT.

function n = solver_count (caller, keyword, n, default, least = 0)
  if (is_none (n))
    n = default;
  else
    n = whole_numbers (caller, ['"' keyword '"'], n, least, 1);
  endif
endfunction
