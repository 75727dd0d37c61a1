## P as the double 1, 2 or Inf, or as "fro"; or [] if it is no such order.

function p = page_norm_order (p)
  if (strcmpi (p, "inf"))
    p = Inf;
  elseif (strcmpi (p, "fro"))
    p = "fro";
  elseif (isnumeric (p) && isscalar (p) && any (p == [1, 2, Inf]))
    p = double (gather (p));
  else
    p = [];
  endif
endfunction
