## DTYPE = sparse_dtype (DTYPE)
##
## The dtype in which a sparse matrix holds numbers of DTYPE.

function dtype = sparse_dtype (dtype)
  if (dtype(1) == "i" || dtype(1) == "u")
    dtype = "float64";
  elseif (strcmp (dtype, "float16"))
    dtype = "float32";
  endif
endfunction
