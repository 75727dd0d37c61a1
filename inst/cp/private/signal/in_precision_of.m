## Y = in_precision_of (DTYPE, X)
##
## The host or plain array X as single or double, whichever the parts of DTYPE are.

function x = in_precision_of (dtype, x)
  if (strcmp (dtype, "float64") || strcmp (dtype, "complex128"))
    x = double (x);
  else
    x = single (x);
  endif
endfunction
