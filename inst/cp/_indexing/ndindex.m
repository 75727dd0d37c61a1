## K = cp.ndindex (SHAPE)
## K = cp.ndindex (M, N, ...)
##
## A host matrix with a column for each element of an array of this SHAPE, in C
## order, that holds its subscripts.  A for loop takes the columns in turn.
##
## Example:
##   for k = cp.ndindex (2, 3), disp (k'); endfor

function k = ndindex (varargin)
  shape = cellfun (@(n) whole_numbers ("ndindex", "the shape", n, 0), varargin,
                   "UniformOutput", false);
  shape = [zeros(1, 0), shape{:}]';
  strides = flipud (cumprod ([1; flipud(shape)]))(2:end,1);
  k = mod (floor ((0:prod (shape) - 1) ./ strides), shape);
endfunction
