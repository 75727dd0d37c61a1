## FILL = near_fill (NAME, CVAL, DTYPE)
##
## CVAL as C converts it to DTYPE: an integer truncates and wraps.

function fill = near_fill (name, cval, dtype)
  if (iscomplex (cval))
    error ('%s: "cval" must be real', name);
  elseif (cval == 0 || strcmp (dtype, "float64"))
    fill = cval;
  elseif (dtype(1) == "f")
    fill = double (single (cval));
  elseif (! isfinite (cval))
    fill = 0;
  elseif (dtype(1) == "b")
    fill = double (mod (fix (cval), 256) != 0);
  else
    [lowest, highest] = deal (double (intmin (dtype)), double (intmax (dtype)));
    fill = fix (cval);
    if (fill < lowest || fill > highest)
      fill = lowest + mod (fill - lowest, highest - lowest + 1);
    endif
  endif
endfunction
