## all of a sparse gpuarray, by way of its full form.

function varargout = all (varargin)
  [varargout{1:nargout}] = through_full ("all", varargin{:});
endfunction
