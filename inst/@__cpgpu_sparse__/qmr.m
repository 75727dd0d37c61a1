## The same method as for full gpuarrays.

function varargout = qmr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("qmr", varargin{:});
endfunction
