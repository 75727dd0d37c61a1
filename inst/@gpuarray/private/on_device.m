## X as a gpuarray if it can be one, and otherwise as it is.

function x = on_device (x)
  if ((isnumeric (x) || islogical (x)) && ! issparse (x))
    x = gpuarray (x);
  endif
endfunction
