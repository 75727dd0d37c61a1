## TF = cp.array_equiv (A, B)
##
## Whether two arrays broadcast, and then have the same values, as a host logical.
##
## Example:
##   cp.array_equiv ([1 2], [1 2; 1 2])

function tf = array_equiv (a, b)
  [a, b] = deal (as_operand (a), as_operand (b));
  shared = min (a.ndim, b.ndim);
  [m, n] = deal (a.shape(end-shared+1:end), b.shape(end-shared+1:end));
  tf = all (m == n | m == 1 | n == 1) && gather (cp.all (a == b));
endfunction
