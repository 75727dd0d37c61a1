## cumsum of a sparse gpuarray, by way of its full form.

function varargout = cumsum (varargin)
  [varargout{1:nargout}] = through_full ("cumsum", varargin{:});
endfunction
