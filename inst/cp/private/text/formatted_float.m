## TEXT = formatted_float (CALLER, X, STYLE, PRECISION, IS_UNIQUE, FEWEST, TRIM, HAS_PLUS, LEFT,
##                         RIGHT)
##
## Check the arguments of cp.format_float_positional or cp.format_float_scientific,
## and apply float_text.

function text = formatted_float (caller, x, style, precision, is_unique, fewest, trim, has_plus,
                                 left, right)
  if (numel (x) != 1 || ! isreal (x) || ischar (x))
    error ("cp.%s: X must be a real number", caller);
  elseif (! is_unique && is_none (precision))
    error ('cp.%s: without "unique", it needs "precision"', caller);
  endif
  dtype = "float64";
  if (isgpuarray (x) && isfloat (x))
    dtype = cp.asarray (x).dtype;
  elseif (isa (x, "single"))
    dtype = "float32";
  endif
  one_of (caller, "trim", trim, {"k", ".", "0", "-"});
  numbers = {Inf, 0, 0, 2 * (style == "e")};
  given = {precision, fewest, left, right};
  for k = find (! cellfun (@is_none, given))
    numbers{k} = one_number (caller, "a count of digits", given{k}, k == 1 && style == "g");
  endfor
  [most, fewest, left, right] = numbers{:};
  if (fewest > most || max ([fewest, left, right, most(isfinite (most))]) > 16000)
    error ('cp.%s: "min_digits" must be at most "precision", and no count above 16000', caller);
  endif
  text = float_text (double (gather (x)), dtype, style, most, merge (is_unique != 0, fewest, most),
                     trim, has_plus != 0, left, right);
endfunction
