## TEXT = cp.format_float_positional (X, "precision", P, "unique", true, "fractional", true,
##                                    "trim", "k", "sign", false, "pad_left", L, "pad_right", R,
##                                    "min_digits", M)
##
## A real scalar with no exponent.  With "unique" it has the fewest digits that
## identify it, but from M to P; otherwise it has P.  They count from the point, or
## without "fractional" from the first digit.
##
## "trim" keeps trailing zeros ("k"), or drops them ("."), but for one after the
## point ("0"), or with the point ("-").  L and R are the least characters before
## and after the point.
##
## Example:
##   cp.format_float_positional (single (pi))

function text = format_float_positional (x, varargin)
  name = "format_float_positional";
  [precision, is_unique, is_fractional, trim, has_plus, left, right, fewest] = read_keywords (name,
    varargin, "precision", [], "unique", true, "fractional", true, "trim", "k", "sign", false,
    "pad_left", [], "pad_right", [], "min_digits", []);
  text = formatted_float (name, x, merge (is_fractional != 0, "f", "g"), precision, is_unique,
                          fewest, trim, has_plus, left, right);
endfunction
