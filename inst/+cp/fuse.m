## F = cp.fuse (F, "kernel_name", NAME)
## DECORATE = cp.fuse ("kernel_name", NAME)
##
## Give back the function handle F.  CuPy fuses the operations of a function on request;
## here they are always fused.  Without F, give a function that does so.
##
## Example:
##   squared_diff = cp.fuse (@(x, y) (x - y) .* (x - y));

function f = fuse (varargin)
  if (nargin > 0 && is_function_handle (varargin{1}))
    f = varargin{1};
    varargin(1) = [];
  else
    f = @(f) cp.fuse (f);
  endif
  if (! (isempty (varargin) || (numel (varargin) == 2 && strcmp (varargin{1}, "kernel_name"))))
    error ('cp.fuse: takes a function handle, and the keyword "kernel_name"');
  endif
endfunction
