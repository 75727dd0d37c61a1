## The same method as for full gpuarrays.

function varargout = pcg (varargin)
  [varargout{1:nargout}] = __cpgpu_iterate__ ("pcg", varargin{:});
endfunction
