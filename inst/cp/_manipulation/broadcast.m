## INFO = cp.broadcast (A, B, ...)
##
## What broadcasting makes of these arrays: a struct with the fields shape, ndim,
## nd (the same), size, numiter, and values, a cell of the arrays in that shape.
##
## Example:
##   cp.broadcast ([1 2 3], [1; 2]).shape

function info = broadcast (varargin)
  arrays = cellfun (@as_operand, varargin, "UniformOutput", false);
  shape = joint_shape ("broadcast", cellfun (@(a) a.shape, arrays, "UniformOutput", false){:});
  values = cellfun (@(a) cp.broadcast_to (a, shape), arrays, "UniformOutput", false);
  info = struct ("shape", shape, "ndim", numel (shape), "nd", numel (shape), "size", prod (shape),
                 "numiter", nargin, "values", {values});
endfunction
