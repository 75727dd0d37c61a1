## C = cp.kron (A, B)
##
## The Kronecker product: a block of B times each element of A.  The array with
## fewer axes gets leading ones of length 1.
##
## Example:
##   cp.kron ([1 10], [1 2; 3 4])

function c = kron (a, b)
  a = cp.asarray (a);
  b = cp.asarray (b);
  unit = ones (1, max (a.ndim, b.ndim));
  outer = [unit(a.ndim + 1:end), a.shape];
  inner = [unit(b.ndim + 1:end), b.shape];
  a = cp.reshape (a, [unit; outer](:).', "order", "F");
  b = cp.reshape (b, [inner; unit](:).', "order", "F");
  c = cp.reshape (a .* b, outer .* inner, "order", "F");
endfunction
