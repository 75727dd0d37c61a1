## The same method as for full gpuarrays.

function varargout = __eigs__ (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.eigenpairs (varargin{:});
endfunction
