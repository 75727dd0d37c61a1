## TEXT = float_text (X, DTYPE, STYLE, MOST, FEWEST, TRIM, HAS_PLUS, LEFT, RIGHT)
##
## A host number with the digits of float_digits.  TRIM is as for
## cp.format_float_positional.  There are at least LEFT characters before the
## point, and RIGHT after it, or in the exponent if it has one.

function text = float_text (x, dtype, style, most, fewest, trim, has_plus, left, right)
  sign = merge (signbit (x) && ! isnan (x), "-", "+"(has_plus));
  if (! isfinite (x))
    text = merge (isnan (x), "nan", [sign, "inf"]);
    return;
  endif
  [whole, fraction, exponent] = float_digits (x, dtype, style, most, fewest);
  if (trim != "k")
    fraction = fraction(1:find (fraction != "0", 1, "last"));
  endif
  tail = [".", fraction];
  if (isempty (fraction))
    tail = {".", ".", ".0", ""}{trim == "k.0-"};
  endif
  text = [blanks(max (left - numel ([sign, whole]), 0)), sign, whole, tail];
  if (style == "e")
    text = sprintf ("%se%+0*d", text, right + 1, exponent);
  elseif (right > 0)
    text = [text, blanks(max (right + 1 - numel (tail), 0))];
  endif
endfunction
