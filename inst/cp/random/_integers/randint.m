## Y = cp.random.randint (...)
##
## Integers from "low" to below "high", or from 0 to below "low". The
## arguments, by position or by name, are "low", "high", "size", "dtype" and
## "endpoint", which includes the upper bound. The bounds broadcast.
##
## Example:
##   cp.random.randint (1, 7, [2 3])

function Y = randint (varargin)
  Y = __cpgpu__ ("usual_randint", varargin{:});
  if (! isgpuarray (Y))
    Y = draw_integers ("random.randint", varargin);
  endif
endfunction
