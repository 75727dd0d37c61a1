## cp.testing.assert_array_less (X, Y, "err_msg", "", "strict", false)
##
## Raise unless each element of X is below that of Y, or both are NaN.
##
## Example:
##   cp.testing.assert_array_less (cp.arange (3), 3)

function assert_array_less (x, y, varargin)
  [message, ~, is_strict] = read_keywords ("testing.assert_array_less", varargin, "err_msg", "",
                                           "verbose", true, "strict", false);
  assert_everywhere ("assert_array_less", @(a, b) a < b | (cp.isnan (a) & cp.isnan (b)), x, y,
                     "in order", message, is_strict);
endfunction
