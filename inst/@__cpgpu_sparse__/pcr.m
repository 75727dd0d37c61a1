## The same method as for full gpuarrays.

function varargout = pcr (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("pcr", varargin{:});
endfunction
