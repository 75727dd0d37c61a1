## TF = cp.in1d (A, VALUES, ...)
##
## cp.isin of cp.ravel (A).
##
## Example:
##   cp.in1d ([1 2; 3 4], [4 1])

function tf = in1d (a, values, varargin)
  tf = cp.ravel (cp.isin (a, values, varargin{:}));
endfunction
