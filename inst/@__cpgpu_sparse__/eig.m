## As on the host, a sparse matrix is made full.  eigs does this with a small one.

function varargout = eig (varargin)
  made = cellfun (@issparse, varargin);
  varargin(made) = cellfun (@full, varargin(made), "UniformOutput", false);
  [varargout{1:nargout}] = eig (varargin{:});
endfunction
