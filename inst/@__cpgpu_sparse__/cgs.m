## The same method as for full gpuarrays.

function varargout = cgs (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.with_moved_system ("cgs", varargin{:});
endfunction
