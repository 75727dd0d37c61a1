## cp.testing.assert_array_equal (ACTUAL, DESIRED, "err_msg", "", "strict", false)
##
## Raise unless the elements are equal, or both NaN.  Shapes are as for
## cp.testing.assert_allclose.
##
## Example:
##   cp.testing.assert_array_equal (cp.arange (3), [0 1 2])

function assert_array_equal (actual, desired, varargin)
  [message, ~, is_strict] = read_keywords ("testing.assert_array_equal", varargin, "err_msg", "",
                                           "verbose", true, "strict", false);
  assert_everywhere ("assert_array_equal", @(a, b) a == b | (cp.isnan (a) & cp.isnan (b)), actual,
                     desired, "equal", message, is_strict);
endfunction
