## The same method as for full gpuarrays.

function varargout = tfqmr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("tfqmr", varargin{:});
endfunction
