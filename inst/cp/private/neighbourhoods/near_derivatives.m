## Y = near_derivatives (X, COUNT, DERIVATIVE, OUTPUT, IS_MAGNITUDE)
##
## The sum of DERIVATIVE (K) for K from 1 to COUNT, or the root of the sum of their
## squares.  All arithmetic is in the dtype OUTPUT, so integers wrap.

function y = near_derivatives (x, count, derivative, output, is_magnitude)
  y = x;
  for k = 1:count
    term = derivative (k);
    if (is_magnitude)
      term = term .* term;
    endif
    if (k == 1)
      y = term;
    else
      y = y + term;
    endif
  endfor
  if (is_magnitude && count > 0)
    y = cp.sqrt (y);
  endif
  y = cp.astype (y, output);
endfunction
