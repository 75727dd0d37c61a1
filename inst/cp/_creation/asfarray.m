## B = cp.asfarray (A, "dtype", "float64")
##
## A in a floating dtype, which is float64 if "dtype" is not one.
##
## Example:
##   cp.asfarray (int8 ([1 2]))

function b = asfarray (a, varargin)
  dtype = read_keywords ("asfarray", varargin, "dtype", "float64");
  b = cp.asarray (a, merge (any (dtype(1) == "fc"), dtype, "float64"));
endfunction
