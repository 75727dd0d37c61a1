## TEXT = scalar_text (X, DTYPE)
##
## A host number as Python's str shows NumPy's scalar of that dtype.

function text = scalar_text (x, dtype)
  if (dtype(1) == "b")
    text = merge (x, "True", "False");
  elseif (dtype(1) == "c")
    part = @(y) regexprep (scalar_text (y, cp.finfo (dtype).dtype), '\.0$', "");
    text = [part(imag (x)), "j"];
    if (real (x) != 0 || signbit (real (x)))
      text = ["(", part(real (x)), "+"(text(1) != "-"), text, ")"];
    endif
  elseif (dtype(1) != "f")
    text = sprintf (merge (dtype(1) == "u", "%u", "%d"), x);
  elseif (x == 0 || (abs (double (x)) >= 1e-4
                     && abs (x) < struct ("float16", 1e3, "float32", 1e6, "float64", 1e16).(dtype)))
    text = float_text (x, dtype, "f", Inf, 0, "0", false, 0, 0);
  else
    text = float_text (x, dtype, "e", Inf, 0, "-", false, 0, 2);
  endif
endfunction
