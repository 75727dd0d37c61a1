## The same method as for full gpuarrays.

function varargout = ode23 (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.integrate ("ode23", varargin{:});
endfunction
