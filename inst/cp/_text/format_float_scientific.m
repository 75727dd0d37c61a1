## TEXT = cp.format_float_scientific (X, "precision", P, "unique", true,
##                                    "trim", "k", "sign", false, "pad_left", L,
##                                    "exp_digits", 2, "min_digits", M)
##
## As cp.format_float_positional, but with an exponent of at least "exp_digits"
## digits.
##
## Example:
##   cp.format_float_scientific (1234.5)

function text = format_float_scientific (x, varargin)
  name = "format_float_scientific";
  [precision, is_unique, trim, has_plus, left, right, fewest] = read_keywords (name, varargin,
    "precision", [], "unique", true, "trim", "k", "sign", false, "pad_left", [], "exp_digits", [],
    "min_digits", []);
  text = formatted_float (name, x, "e", precision, is_unique, fewest, trim, has_plus, left, right);
endfunction
