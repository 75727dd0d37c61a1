## each_page, for a factorisation or a solve.  The host does small ones sooner,
## so such pages go there and back together.

function varargout = each_factored (caller, f, varargin)
  first_pages = cellfun (@(x) x(:, :, 1:min (end, 1)), varargin, "UniformOutput", false);
  moves = any (cellfun (@isgpuarray, varargin)) && __cpgpu_is_small__ (first_pages{:});
  if (moves)
    [varargin{:}] = gather (varargin{:});
  endif
  [varargout{1:max (nargout, 1)}] = each_page (caller, f, varargin{:});
  if (moves)
    varargout = cellfun (@gpuarray, varargout, "UniformOutput", false);
  endif
endfunction
