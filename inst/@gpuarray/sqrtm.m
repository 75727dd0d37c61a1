## S = sqrtm (A)
## [S, ERROR_ESTIMATE] = sqrtm (A)
##
## The square root of a square matrix: by eigenvectors if it is Hermitian, and
## otherwise by an iteration whose residual is checked.
##
## The call falls back to the host where rounding decides its answer: if A is
## singular, or has a negative eigenvalue and is not real and either symmetric or
## triangular.
##
## Example:
##   sqrtm (gpuarray ([4 1; 1 3]))

function varargout = sqrtm (a, varargin)
  s = [];
  varargout = cell (1, max (nargout, 1));
  if (nargin == 1 && isnumeric (a) && issquare (a) && ! issparse (a))
    if (is_compact_diagonal (a))
      [varargout{:}] = builtin ("sqrtm", a);
      return;
    elseif (__cpgpu_tape__ ("traced", a) && ! isempty (a))
      [varargout{:}] = with_matrix_rule ("sqrtm", a);
      return;
    elseif (isempty (a) || __cpgpu_is_small__ (a))
      [varargout{:}] = sooner_on_host ("sqrtm", a);
      return;
    elseif (isinteger (a) && nargout < 2)
      a = double (a);
    endif
    if (isfloat (a) && all (isfinite (a(:))))
      s = root (full (a));
    endif
  endif
  if (isempty (s))
    [varargout{:}] = __cpgpu_fallback__ ("sqrtm", a, varargin{:});
  elseif (nargout < 2)
    varargout = {s};
  else
    varargout = {s, norm(s * s - a, "fro") / norm(a, "fro"), gpuarray(-1)};
  endif
endfunction

function s = root (a)
  if (is_diagonal (a) && all (diag (a)))
    s = full (diag (sqrt (diag (a))));
  elseif (all ((a == a')(:)))
    [v, values, is_definite] = hermitian_spectrum (a);
    s = (v .* sqrt (values).') * v';
    ## As on the host, an imaginary part that could be rounding is dropped.
    if (! is_definite && ! isempty (s)
        && norm (imag (s), 1) <= 10 * rows (a) * eps (underlyingType (a)) * norm (a, 1))
      s = real (s);
    endif
  elseif (isreal (a) && any (diag (a) < 0) && ! (any (tril (a, -1)(:)) && any (triu (a, 1)(:))))
    ## A quarter turn takes real eigenvalues as far as can be from the branch cut.
    s = sqrt (1i) * principal_root (-1i * a);
  else
    s = principal_root (a);
  endif
endfunction
