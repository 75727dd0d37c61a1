## X = gather (G)
## [X1, X2, ...] = gather (G1, G2, ...)
##
## Copy device arrays to the host, after running the work that they wait for.
## Other values, cells and structs among them, are returned as they are.
##
## Example:
##   [low, high] = gather (min (gpuarray ([3 1 2])), 7)
##
## See also: gpuarray.

function varargout = gather (varargin)
  if (nargin == 0)
    error ("Octave:invalid-fun-call", "gather: takes at least one argument");
  endif
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("gather", varargin{:});
endfunction
