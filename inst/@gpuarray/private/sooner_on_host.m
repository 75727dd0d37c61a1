## Call Octave's function NAME on small matrices, which the host does sooner.  That
## is no fallback.

function varargout = sooner_on_host (name, varargin)
  [varargin{:}] = gather (varargin{:});
  [varargout{1:max (nargout, 1)}] = feval (name, varargin{:});
  varargout = cellfun (@on_device, varargout, "UniformOutput", false);
endfunction
