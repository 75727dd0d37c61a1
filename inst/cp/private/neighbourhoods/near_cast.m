## Y = near_cast (X, OUTPUT)
##
## X as SciPy's filters store it in the dtype OUTPUT.  To them a bool is a byte.

function x = near_cast (x, output)
  if (! strcmp (x.dtype, output))
    if (output(1) == "b")
      x = cp.astype (x, "uint8");
    endif
    x = cp.astype (x, output);
  endif
endfunction
