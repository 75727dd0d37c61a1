## Y = cp.random.integers (...)
##
## Another name for cp.random.randint.
##
## Example:
##   cp.random.integers (1, 6, 10, "endpoint", true)

function Y = integers (varargin)
  Y = __cpgpu__ ("usual_integers", varargin{:});
  if (! isgpuarray (Y))
    Y = draw_integers ("random.integers", varargin);
  endif
endfunction
