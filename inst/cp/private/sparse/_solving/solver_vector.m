## X = solver_vector (CALLER, WHAT, X, COUNT)
##
## The vector or column X, which errors call WHAT, with one axis and a floating dtype.

function x = solver_vector (caller, what, x, count = numel (x))
  x = cp.asarray (x);
  if (x.size != count || x.ndim > 2 || (x.ndim == 2 && x.shape(2) != 1))
    error ("%s: %s must be a vector of %d elements, not of shape %s", caller, what, count,
           mat2str (x.shape));
  endif
  x = cp.ravel (x);
  if (! isfloat (x) || strcmp (x.dtype, "float16"))
    x = cp.astype (x, "float64");
  endif
endfunction
