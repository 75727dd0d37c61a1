## Octave's sparse solvers trust what is declared of a matrix, so only they can answer if it is false.

function varargout = linsolve (varargin)
  is_set = @(name) numel (varargin) == 3 && isfield (varargin{3}, name) && varargin{3}.(name);
  if (! any (nargin == [2 3]) || nargout > 1 || ! all (cellfun ("isnumeric", varargin(1:2)))
      || (nargin == 3 && ! isstruct (varargin{3})) || ! is_as_declared (varargin{1}, is_set))
    [varargout{1:max (nargout, 1)}] = __cpgpu_fallback__ ("linsolve", varargin{:});
  elseif (is_set ("TRANSA"))
    varargout = {varargin{1}' \ varargin{2}};
  else
    varargout = {varargin{1} \ varargin{2}};
  endif
endfunction

function yes = is_as_declared (a, is_set)
  yes = ! any (cellfun (is_set, {"LT", "UT", "POSDEF"}));
  if (yes || ! issparse (a) || ! issquare (a) || nnz (diag (a)) < rows (a))
    return;
  elseif (is_set ("LT"))
    yes = nnz (triu (a, 1)) == 0;
  elseif (is_set ("UT"))
    yes = nnz (tril (a, -1)) == 0;
  else
    yes = nnz (a - a') == 0;
  endif
endfunction
