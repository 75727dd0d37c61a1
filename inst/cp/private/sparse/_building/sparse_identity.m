## A = sparse_identity (NAME, M, N, K, DTYPE, FORMAT)
##
## cupyx.scipy.sparse.eye, eye_array or identity.

function a = sparse_identity (name, m, n, k, dtype, format)
  caller = ["cupyx.scipy.sparse." name];
  shape = sparse_shape (caller, {m, {n, m}{1 + is_none(n)}});
  k = whole_numbers (caller, '"k"', k, -Inf, 1);
  if (k > shape(2) || -k > shape(1))
    error ("%s: the shape %s has no diagonal %d", caller, mat2str (shape), k);
  endif
  m = sparse_banded (caller, shape, k, cp.ones (1, "dtype", sparse_dtype (dtype)), 0, 0, Inf,
                     strcmp (name, "eye_array"));
  a = sparse_object (sparse_as (caller, m, format, dtype));
endfunction
