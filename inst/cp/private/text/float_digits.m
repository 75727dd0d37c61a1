## [WHOLE, FRACTION, EXPONENT] = float_digits (X, DTYPE, STYLE, MOST, FEWEST)
##
## The decimal digits of the size of a finite host number: the fewest that tell it
## from the others of DTYPE, but from FEWEST to MOST of them.
##
## STYLE says what those count: "e" the digits after the first, in scientific
## notation; "f" those after the point; and "g" the significant ones.

function [whole, fraction, exponent] = float_digits (x, dtype, style, most = Inf, fewest = 0)
  x = abs (double (x));
  for count = 1:17
    text = sprintf ("%.*e", count - 1, x);
    if (reads_back (str2double (text), x, dtype))
      break;
    endif
  endfor
  [digits, exponent] = split_exponent (text);
  have = merge (style == "f", max (count - 1 - exponent, 0), count - (style == "e"));
  wanted = min (max (have, fewest), most);
  if (style == "f" && (wanted != have || most == fewest))
    [whole, fraction] = strtok (sprintf ("%.*f", wanted, x), ".");
    fraction = fraction(2:end);
    return;
  elseif (wanted != have)
    [digits, exponent] = split_exponent (sprintf ("%.*e", wanted - (style == "g"), x));
  endif
  point = merge (style == "e", 1, exponent + 1);
  digits = [repmat("0", 1, 1 - point), digits, repmat("0", 1, point - numel (digits))];
  [whole, fraction] = deal (digits(1:max (point, 1)), digits(max (point, 1) + 1:end));
endfunction

function [digits, exponent] = split_exponent (text)
  [digits, exponent] = strtok (text, "e");
  [digits, exponent] = deal (digits(digits != "."), str2double (exponent(2:end)));
endfunction

function tf = reads_back (y, x, dtype)
  if (strcmp (dtype, "float16"))
    [~, power] = log2 (y);
    unit = 2 ^ max (power - 11, -24);
    y = roundb (y / unit) * unit;
  elseif (strcmp (dtype, "float32"))
    y = double (single (y));
  endif
  tf = y == x;
endfunction
