## ARRAYS = table_array (CALLER, VALUES, DTYPE, NDMIN, UNPACKS, WANTED)
##
## The outputs for a host matrix that was read from text.  Axes of length 1 go,
## down to NDMIN.  If it UNPACKS, it is transposed, and then split if several
## outputs are WANTED.

function arrays = table_array (caller, values, dtype, ndmin, unpacks, wanted)
  if (! any (one_number (caller, '"ndmin"', ndmin) == 0:2))
    error ('cp.%s: "ndmin" must be 0, 1 or 2', caller);
  endif
  a = __cpgpu_numpy__ (values, size (values), dtype);
  if (ndmin < 2)
    a = cp.asarray (cp.squeeze (a), "ndmin", ndmin);
  endif
  arrays = {a};
  if (unpacks)
    arrays = merge (wanted > 1, @as_list, @(x) {x}) (a.T);
  endif
endfunction
