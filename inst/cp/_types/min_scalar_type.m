## DTYPE = cp.min_scalar_type (X)
##
## The smallest dtype of its kind whose range holds the scalar X.  An array with
## axes gives its own dtype.
##
## Example:
##   cp.min_scalar_type (-300)

function dtype = min_scalar_type (x)
  if (isgpuarray (x) || ! isscalar (x))
    x = cp.asarray (x);
    dtype = x.dtype;
    if (x.ndim > 0)
      return;
    endif
    x = gather (x);
  else
    dtype = cp.result_type (x);
  endif
  if (any (dtype(1) == "ui"))
    names = strcat (merge (x < 0, "int", "uint"), {"8", "16", "32", "64"});
    fits = cellfun (@(name) x >= intmin (name) && x <= intmax (name), names);
  elseif (dtype(1) == "f")
    names = {"float16", "float32", dtype};
    fits = [abs(x) < [65000, 3.4e38] | ! isfinite(x), true];
  else
    names = {"complex64", dtype};
    fits = [dtype(1) == "c" && all(abs ([real(x), imag(x)]) < 3.4e38), true];
  endif
  dtype = names{find (fits, 1)};
endfunction
