## Y = spmdPlus (X)
## Y = spmdPlus (X, TARGET)
##
## Add the X of all ranks.  Each gets the same bits, or only rank TARGET does and
## the others get [].
##
## X is an array, or cells and structs of arrays, whose floating device arrays are
## all summed in one grouped call.  The ranks must agree on each class and size,
## or all raise an error.  An array may be real on some and complex on others.
##
## Example:
##   gradients = struct ("w", gpuarray ([1 2; 3 4]), "b", gpuarray ([5 6]));
##   total = spmdPlus (gradients)
##
## See also: spmdReduce, spmdReduceScatter, spmdCat.

function y = spmdPlus (varargin)
  y = __cpgpu_ranks__ ("spmdPlus", varargin{:});
endfunction
