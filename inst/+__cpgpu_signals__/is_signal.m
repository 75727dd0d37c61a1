## Whether X is a full array of numbers or truth values, on the host or the device.

function yes = is_signal (x)
  yes = (isnumeric (x) || islogical (x)) && ! issparse (x);
endfunction
