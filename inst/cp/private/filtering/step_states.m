## STATES = step_states (CALLER, B, A)
##
## For filters in cascade, with a row of the host's B and A for each, the columns of
## state in which a constant input of 1 keeps them.

function states = step_states (caller, b, a)
  [b, a] = deal (double (b), double (a));
  order = max (columns (b), columns (a)) - 1;
  if (order == 0)
    error ("%s: the filter has no state; B or A must have at least 2 elements", caller);
  elseif (any (a(:, 1) == 0))
    error ("%s: the first coefficient of the denominator must not be 0", caller);
  elseif (any (sum (a, 2) == 0))
    error ("%s: the filter has a pole at 1, and so no steady state", caller);
  endif
  inputs = cumprod ([1; sum(b, 2) ./ sum(a, 2)]);
  states = zeros (order, rows (b));
  for k = 1:rows (b)
    states(:, k) = inputs(k) * __cpgpu_signals__.steady_state (b(k, :) / a(k, 1), a(k, :) / a(k, 1));
  endfor
endfunction
