## [...] = __cpgpu_solvers__.with_moved_system (NAME, A, B, ...)
##
## Call Octave's own iterative solver NAME, which is made of whole-array operations,
## with every matrix and vector of the system on the device.

function varargout = with_moved_system (name, varargin)
  last = merge (strcmp (name, "pcr"), 6, 7);
  if (any (numel (varargin) == 2:last) && isnumeric (varargin{1})
      && __cpgpu_tape__ ("traced", varargin{1:2}))
    varargin(end+1:last) = {[]};
    solve = @(varargin) __cpgpu_solvers__.with_moved_system (name, varargin{:});
    [varargout{1:nargout}] = __cpgpu_solvers__.iterate_traced (name, solve, varargin{1:2},
                                                               varargin(3:4), varargin(5:last-1),
                                                               varargin{last});
    return;
  endif
  for k = 1:min (numel (varargin), last)
    if (k == 3 || k == 4)
      varargin{k} = gather (varargin{k});
    elseif (isnumeric (varargin{k}) && ! isempty (varargin{k}))
      varargin{k} = gpuarray (varargin{k});
    endif
  endfor
  [varargout{1:nargout}] = builtin (name, varargin{:});
  ## The best iterate may be the default start.
  varargout{1} = gpuarray (varargout{1});
endfunction
