## TF = isequal (X1, X2, ...)
##
## Whether all the arguments have the same size and values.  TF is a host value.
##
## Example:
##   isequal (gpuarray (1:3), [1 2 3])

function tf = isequal (varargin)
  tf = all_equal ("isequal", @eq, varargin);
endfunction
