## cp.testing.assert_allclose (ACTUAL, DESIRED, "rtol", 1e-7, "atol", 0, "equal_nan", true,
##                             "err_msg", "")
##
## Raise unless cp.isclose holds everywhere.  The shapes must agree, unless one is
## a scalar.  "strict" also refuses that, and other dtypes.
##
## Example:
##   cp.testing.assert_allclose (cp.sqrt ([2 3]) .^ 2, [2 3])

function assert_allclose (actual, desired, varargin)
  [rtol, atol, equal_nan, message, ~, is_strict] = read_keywords ("testing.assert_allclose",
    varargin, "rtol", 1e-7, "atol", 0, "equal_nan", true, "err_msg", "", "verbose", true,
    "strict", false);
  assert_everywhere ("assert_allclose", @(a, b) cp.isclose (a, b, rtol, atol, equal_nan), actual,
                     desired, "close", message, is_strict);
endfunction
