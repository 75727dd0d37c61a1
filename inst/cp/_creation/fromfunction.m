## A = cp.fromfunction (F, SHAPE, "dtype", "float64")
##
## F (I, J, ...), where each argument has this SHAPE and holds the subscripts along
## one axis.  F is called once.
##
## Example:
##   cp.fromfunction (@(i, j) 10 * i + j, [2 3])

function a = fromfunction (f, shape, varargin)
  dtype = read_keywords ("fromfunction", varargin, "dtype", "float64");
  f = as_function ("fromfunction", "F", f);
  shape = whole_numbers ("fromfunction", "the shape", shape, 0);
  subscripts = cell (size (shape));
  for k = 1:numel (shape)
    subscripts{k} = cp.broadcast_to (cp.astype (iota (shape(k), numel (shape) - k), dtype), shape);
  endfor
  a = f (subscripts{:});
endfunction
