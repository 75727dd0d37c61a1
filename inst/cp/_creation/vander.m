## A = cp.vander (X, "N", N, "increasing", false)
##
## The matrix whose N columns are powers of the vector X, the highest first unless
## "increasing".  It is square unless N is given.
##
## Example:
##   cp.vander ([1 2 3], 4)

function a = vander (x, varargin)
  [n, increasing] = read_keywords ("vander", varargin, "N", [], "increasing", false);
  x = with_rank ("vander", x, 1, 1);
  if (is_none (n))
    n = x.size;
  endif
  x = cp.astype (x(":, None"), cp.result_type (x, "int64"));
  a = cp.cumprod (cp.where (iota (one_number ("vander", '"N"', n, 0)) == 0, 1, x), 1);
  if (! increasing)
    a = a(":, ::-1");
  endif
endfunction
