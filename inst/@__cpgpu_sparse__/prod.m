## prod of a sparse gpuarray, by way of its full form.

function varargout = prod (varargin)
  [varargout{1:nargout}] = through_full ("prod", varargin{:});
endfunction
