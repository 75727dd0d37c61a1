## Y = near_difference (NAME, A, B, OUTPUT, TAKES_TRUTHS)
##
## A - B as NumPy stores it in an array of the dtype OUTPUT.  That of two bool
## arrays is their exclusive or if TAKES_TRUTHS, and otherwise an error.

function y = near_difference (name, a, b, output, takes_truths = false)
  if (! (islogical (a) && islogical (b)))
    y = a - b;
  elseif (takes_truths)
    y = a != b;
  else
    error ("%s: bool arrays cannot be subtracted", name);
  endif
  if (find (y.dtype(1) == "buif") > find (output(1) == "buif"))
    error ("%s: a difference of dtype %s cannot be stored as %s", name, y.dtype, output);
  endif
  y = cp.astype (y, output);
endfunction
