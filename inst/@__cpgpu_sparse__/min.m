## min of a sparse gpuarray, by way of its full form.

function varargout = min (varargin)
  [varargout{1:nargout}] = through_full ("min", varargin{:});
endfunction
