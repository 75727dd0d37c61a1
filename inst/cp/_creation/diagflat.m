## B = cp.diagflat (V, "k", 0)
##
## The matrix that has the elements of V, in C order, on its diagonal "k".
##
## Example:
##   cp.diagflat ([1 2; 3 4])

function b = diagflat (v, varargin)
  b = cp.diag (cp.ravel (as_operand (v)), read_keywords ("diagflat", varargin, "k", 0));
endfunction
