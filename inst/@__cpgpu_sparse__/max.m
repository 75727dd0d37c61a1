## max of a sparse gpuarray, by way of its full form.

function varargout = max (varargin)
  [varargout{1:nargout}] = through_full ("max", varargin{:});
endfunction
