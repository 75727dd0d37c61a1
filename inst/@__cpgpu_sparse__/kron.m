## The command takes two factors at a time.

function c = kron (varargin)
  if (nargin < 2 || ! all (cellfun (@(x) isfloat (x) || islogical (x), varargin)))
    c = __cpgpu_fallback__ ("kron", varargin{:});
    return;
  endif
  c = varargin{1};
  for k = 2:nargin
    if (issparse (c) || issparse (varargin{k}))
      c = builtin ("kron", gpuarray (double (c)), double (varargin{k}));
    else
      c = kron (c, varargin{k});
    endif
  endfor
endfunction
