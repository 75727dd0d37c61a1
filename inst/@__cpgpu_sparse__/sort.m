## sort of a sparse gpuarray, by way of its full form.

function varargout = sort (varargin)
  [varargout{1:nargout}] = through_full ("sort", varargin{:});
endfunction
