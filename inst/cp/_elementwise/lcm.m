## Y = cp.lcm (A, B, "dtype", DTYPE)
##
## The least common multiple of integers, which wraps.  A and B broadcast.
##
## Example:
##   cp.lcm (int32 ([4 9]), 6)

function y = lcm (a, b, varargin)
  [a, b] = ufunc_operands ("lcm", "ui", varargin, a, b);
  y = cp.abs (cp.floor_divide (a, cp.gcd (a, b))) .* cp.abs (b);
endfunction
