## The same method as for full gpuarrays.

function varargout = spdiags (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.diagonals (varargin{:});
endfunction
