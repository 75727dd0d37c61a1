## TF = isequaln (X1, X2, ...)
##
## Like isequal, but NaN equals NaN.
##
## Example:
##   isequaln (gpuarray ([1 NaN]), [1 NaN])

function tf = isequaln (varargin)
  tf = all_equal ("isequaln", @(x, y) x == y | (isnan (x) & isnan (y)), varargin);
endfunction
