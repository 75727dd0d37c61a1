## S = logm (A)
## [S, ITERATIONS] = logm (A)
##
## The logarithm of a square matrix: by eigenvectors if it is Hermitian, and
## otherwise by square roots, whose residuals are checked, and a series.
##
## The call falls back to the host where rounding decides its answer: if A is
## singular, or is complex with a negative eigenvalue.  So it does if ITERATIONS,
## which counts the host's own steps, is asked of a matrix that is not Hermitian.
##
## Example:
##   logm (gpuarray ([4 1; 1 3]))

function varargout = logm (a, varargin)
  s = [];
  varargout = cell (1, max (nargout, 1));
  if (isgpuarray (a) && issquare (a) && ! issparse (a))
    if (nargin == 1 && __cpgpu_tape__ ("traced", a) && ! isempty (a))
      [varargout{:}] = with_matrix_rule ("logm", a);
      return;
    elseif (isempty (a) || __cpgpu_is_small__ (a, varargin{:}))
      [varargout{:}] = sooner_on_host ("logm", a, varargin{:});
      return;
    elseif (is_diagonal (a))
      if (nargin == 1 && nargout < 2)
        s = diag (log (diag (a)));
      endif
    elseif (nargin == 1 && isnumeric (a) && all (isfinite (a(:))))
      s = logarithm (full (cast (a, merge (isa (a, "single"), "single", "double"))), nargout > 1);
    endif
  endif
  if (isempty (s))
    [varargout{:}] = __cpgpu_fallback__ ("logm", a, varargin{:});
  else
    varargout = {s, gpuarray(0)};
  endif
endfunction

function s = logarithm (a, counts_steps)
  [s, warns] = deal ([], false);
  if (all ((a == a')(:)))
    [v, values, is_definite] = hermitian_spectrum (a);
    s = (v .* log (values).') * v';
    warns = ! is_definite;
  elseif (! counts_steps)
    [turn, warns] = survey (a);
    s = by_roots (exp (-1i * turn) * a);
    if (! isempty (s))
      s += 1i * turn * eye (rows (a), "like", a);
    endif
  endif
  if (warns && ! isempty (s))
    warning ("Octave:logm:non-principal",
             ["logm: principal matrix logarithm is not defined for matrices with negative ", ...
              "eigenvalues; computing non-principal logarithm"]);
    ## The host then keeps the imaginary part, even if that is only rounding.
    s = complex (s);
  endif
endfunction

## Turning a real matrix by TURN takes its negative eigenvalues off the branch cut, and no others
## across it.  The host warns of any in the lower left quadrant too.
function [turn, warns] = survey (a)
  [turn, warns] = deal (0, false);
  [~, failed] = chol (a + a');
  if (failed)
    values = double (gather (eig (a)));
    tolerance = rows (a) * eps (cast (max (abs (values)), underlyingType (a)));
    warns = any (real (values) < -tolerance & imag (values) <= tolerance);
    if (isreal (a) && any (imag (values) == 0 & real (values) < 0))
      turn = min ([pi; pi + arg(values(imag (values) < 0))]) / 2;
    endif
  endif
endfunction

## Near the identity, log (X) = 2 * atanh ((X + I) \ (X - I)), whose series is quick.
function s = by_roots (a)
  identity = eye (rows (a), "like", real (a));
  power = round (log2 (double (gather (norm (a, "fro"))) / sqrt (rows (a))));
  a /= 2 ^ power;
  roots = 0;
  while (! (norm (a - identity, 1) <= 2 / 3))
    a = principal_root (a);
    if (isempty (a) || ++roots > 40)
      s = [];
      return;
    endif
  endwhile
  z = (a + identity) \ (a - identity);
  square = z * z;
  terms = max (1, ceil (log (eps (underlyingType (a))) / log (gather (norm (square, 1)))));
  s = identity / (2 * terms + 1);
  for k = terms - 1:-1:0
    s = s * square + identity / (2 * k + 1);
  endfor
  s = 2 ^ (roots + 1) * (z * s) + power * log (2) * identity;
endfunction
