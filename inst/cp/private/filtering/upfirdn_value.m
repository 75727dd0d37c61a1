## VALUE = upfirdn_value (CALLER, VALUE, DTYPE)
##
## The keyword "cval", checked for a signal of DTYPE, on the host.

function value = upfirdn_value (caller, value, dtype)
  if (dtype(1) == "c" && isnumeric (value) && isscalar (value))
    value = double (gather (value));
  else
    value = signal_real (caller, '"cval"', value);
  endif
endfunction
