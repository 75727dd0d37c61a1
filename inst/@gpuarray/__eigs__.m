## What eigs and svds call in place of ARPACK.

function varargout = __eigs__ (varargin)
  [varargout{1:nargout}] = __cpgpu_solvers__.eigenpairs (varargin{:});
endfunction
