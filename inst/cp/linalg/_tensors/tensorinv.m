## B = cp.linalg.tensorinv (A, "ind", 2)
##
## The inverse of A as a matrix whose rows are its first "ind" axes, and whose columns
## are the rest.  B has the rest first, and cp.tensordot (B, A, ind) is an identity.
##
## Example:
##   cp.linalg.tensorinv (cp.reshape (eye (6), [2 3 6])).shape

function b = tensorinv (a, varargin)
  name = "linalg.tensorinv";
  ind = whole_numbers (name, '"ind"', read_keywords (name, varargin, "ind", 2), 1, 1);
  a = cp.asarray (a);
  [first, rest] = deal (a.shape(1:min (ind, a.ndim)), a.shape(ind+1:a.ndim));
  if (prod (first) != prod (rest))
    error ("cp.%s: the first %d axes must have as many elements as the rest", name, ind);
  endif
  b = cp.reshape (cp.linalg.inv (cp.reshape (a, [1, 1] * prod (rest))), [zeros(1, 0), rest, first]);
endfunction
