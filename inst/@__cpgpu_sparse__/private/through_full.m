## [...] = through_full (NAME, S, ...)
##
## Call the function NAME on the full form of the sparse matrix S, and make its
## first output sparse.  Its other arguments must be empty, text, or dimensions
## up to 2.  Other calls, and those on a very large matrix, are left to the host.
## So are those for which memory is short, unless the host would round otherwise.

function varargout = through_full (name, x, varargin)
  ## Octave 11 has more words, and other rules for most of them in a sparse matrix.
  persistent any_word = sscanf (OCTAVE_VERSION (), "%d", 1) < 11;
  is_extremum = any (strcmp (name, {"max", "min"}));
  is_word = @(v) ischar (v) && (any_word || any (strcmp (v, {"all", "ascend", "descend"})));
  is_option = @(v) (is_word (v) || (isequal (v, []) && (any_word || is_extremum))
                    || isequal (v, 1) || isequal (v, 2));
  ## The extremum of two arrays is a command.
  if (nargin == 3 && is_extremum)
    [varargout{1:nargout}] = builtin (name, x, varargin{:});
    return;
  endif
  if (! issparse (x) || isempty (x) || numel (x) > max (2^26, 8 * nnz (x))
      || any (cellfun (@issparse, varargin)) || ! all (cellfun (is_option, varargin)))
    [varargout{1:nargout}] = __cpgpu_fallback__ (name, x, varargin{:});
    return;
  endif
  try
    [varargout{1:nargout}] = feval (name, full (x), varargin{:});
    varargout{1} = sparse (varargout{1});
  catch problem;
    if (! strcmp (problem.identifier, "Octave:bad-alloc") || any (strcmp (name, {"cumsum", "prod"})))
      rethrow (problem);
    endif
    [varargout{1:nargout}] = __cpgpu_fallback__ (name, x, varargin{:});
  end_try_catch
endfunction
