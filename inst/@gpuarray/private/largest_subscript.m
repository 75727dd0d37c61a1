## The largest element of SUBS as a host double, or Inf if one is not a valid subscript.

function largest = largest_subscript (subs)
  largest = gather (max (checked (double (subs(:)))));
endfunction

function s = checked (s)
  s = merge (s >= 1 & s == fix (s), s, Inf);
endfunction
