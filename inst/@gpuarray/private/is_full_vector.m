## Whether X is a numeric or logical vector that the device can hold.

function yes = is_full_vector (x)
  yes = (isnumeric (x) || islogical (x)) && isvector (x) && ! issparse (x);
endfunction
