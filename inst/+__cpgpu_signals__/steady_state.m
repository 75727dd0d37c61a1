## STATE = steady_state (B, A)
##
## The column of state in which a constant input of 1 keeps the filter, if A(1) is
## 1.  It is not finite if there is no such state.  All are on the host.

function state = steady_state (b, a)
  count = max (numel (b), numel (a));
  b = resize (b(:), count, 1);
  a = resize (a(:), count, 1);
  state = cumsum (b(end:-1:2) - (sum (b) / sum (a)) * a(end:-1:2))(end:-1:1)(:);
endfunction
