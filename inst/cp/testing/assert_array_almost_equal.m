## cp.testing.assert_array_almost_equal (ACTUAL, DESIRED, "decimal", 6, "err_msg", "")
##
## Raise unless the elements differ by less than 1.5 * 10 ^ -decimal, or are equal,
## or both NaN.
##
## Example:
##   cp.testing.assert_array_almost_equal (cp.asarray (pi), 3.14, 2)

function assert_array_almost_equal (actual, desired, varargin)
  [decimal, message, ~] = read_keywords ("testing.assert_array_almost_equal", varargin,
                                         "decimal", 6, "err_msg", "", "verbose", true);
  gap = @(a, b) cp.abs (a - cp.astype (b, cp.result_type (b, 0.5)));
  holds = @(a, b) gap (a, b) < 1.5 * 10 ^ -decimal | a == b | (cp.isnan (a) & cp.isnan (b));
  assert_everywhere ("assert_array_almost_equal", holds, actual, desired, "close", message, false);
endfunction
