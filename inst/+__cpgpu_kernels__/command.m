## Run a command of the gateway, and put the name WHO before its error.

function varargout = command (who, varargin)
  try
    [varargout{1:nargout}] = __cpgpu__ (varargin{:});
  catch problem;
    error (struct ("message", [who ": " problem.message], "identifier", problem.identifier));
  end_try_catch
endfunction
