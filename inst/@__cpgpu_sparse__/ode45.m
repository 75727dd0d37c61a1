## The same method as for full gpuarrays.

function varargout = ode45 (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.integrate ("ode45", varargin{:});
endfunction
