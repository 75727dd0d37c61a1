## C = cupyx.scipy.linalg.khatri_rao (A, B)
##
## The matrix whose columns are the Kronecker products of those of A and B.
##
## Example:
##   cupyx.scipy.linalg.khatri_rao ([1 2; 3 4], [1 1; 10 10])

function C = khatri_rao (a, b)
  name = "cupyx.scipy.linalg.khatri_rao";
  [a, b] = deal (with_rank (name, a, 2), with_rank (name, b, 2));
  if (a.shape(end) != b.shape(end))
    error ("%s: A has %d columns, but B has %d", name, a.shape(end), b.shape(end));
  endif
  C = a("..., :, None, :") .* b("..., None, :, :");
  C = cp.reshape (C, [C.shape(1:end-3), prod(C.shape(end-2:end-1)), C.shape(end)]);
endfunction
