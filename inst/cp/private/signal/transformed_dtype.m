## DTYPE = transformed_dtype (DTYPE)
##
## The floating dtype in which SciPy's transforms take an array of DTYPE.

function dtype = transformed_dtype (dtype)
  if (strcmp (dtype, "float16"))
    dtype = "float32";
  elseif (! any (dtype(1) == "fc"))
    dtype = "float64";
  endif
endfunction
