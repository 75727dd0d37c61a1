## YI = interp1 (X, Y, XI, METHOD, EXTRAP)
##
## Interpolate in one dimension, with the arguments of Octave's interp1.  Any of
## X, Y and XI may be a gpuarray.
##
## Example:
##   interp1 (1:3, [2 4 8], gpuarray ([1.5 2.5]), "pchip")

function yi = interp1 (varargin)
  ## A table that is wholly on the host is prepared there, which spares several waits.
  if (nargin > 2 && ! ischar (varargin{3}))
    varargin{3} = on_device (varargin{3});
  endif
  if (nargin > 1 && isgpuarray (varargin{1}))
    varargin{2} = on_device (varargin{2});
  endif
  yi = builtin ("interp1", varargin{:});
endfunction
