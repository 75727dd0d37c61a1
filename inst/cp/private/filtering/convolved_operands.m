## [A, V, SWAPS] = convolved_operands (CALLER, A, V, MODE)
##
## Check the arrays and the MODE of a convolution.  SWAPS tells whether, for "valid",
## V is the larger.

function [a, v, swaps] = convolved_operands (caller, a, v, mode)
  a = cp.asarray (a);
  v = cp.asarray (v);
  one_of (caller, "mode", mode, {"full", "valid", "same"});
  if (a.ndim != v.ndim)
    error ("%s: the arrays must have equally many axes, but have %d and %d", caller, a.ndim,
           v.ndim);
  endif
  swaps = nargout > 2 && is_second_larger (caller, mode, a.shape, v.shape);
endfunction
