## [X, R] = linsolve (A, B)
## [X, R] = linsolve (A, B, OPTIONS)
##
## Solve A * X = B.  R is the reciprocal condition number of a square A.
##
## OPTIONS is a struct of flags.  LT and UT use only the lower or the upper
## triangle of A, POSDEF takes the lower one for half of a positive definite
## matrix, and TRANSA solves A' * X = B.  Other structure is found from the
## matrix itself.
##
## As on the host, a zero on the diagonal of a triangle gives a warning, and B.
##
## Example:
##   linsolve (gpuarray ([2 1; 0 4]), [1; 2], struct ("UT", true))

function [x, r] = linsolve (a, b, options = struct ())
  if (nargin < 2)
    x = __cpgpu_fallback__ ("linsolve", a);
    return;
  elseif (! isnumeric (a) || ! isnumeric (b) || ! isstruct (options))
    [x, r] = __cpgpu_fallback__ ("linsolve", a, b, options);
    return;
  endif

  is_set = @(name) isfield (options, name) && options.(name);
  [transposes, lower] = deal (is_set ("TRANSA"), is_set ("LT"));
  triangular = lower || is_set ("UT");
  declared = (triangular || is_set ("POSDEF")) && ! isscalar (a);
  if (declared && ! issparse (a))
    a = full (a);
    if (isinteger (a))
      a = double (a);
    endif
  endif
  used = a;
  if (transposes)
    used = a';
  endif

  [r, estimates] = deal ([], nargout > 1 && ! transposes);
  if (! declared || isempty (a) || isempty (b) || rows (used) != rows (b)
      || ! keeps_declaration (a, b, transposes))
    [x, r] = divided (used, b, estimates);
  elseif (issparse (a))
    if (is_as_declared (a, triangular, lower))
      x = used \ b;
    else
      x = __cpgpu_fallback__ ("linsolve", a, b, options);
    endif
  elseif (triangular)
    x = by_triangle (used, b, lower != transposes);
  elseif (! issquare (a))
    x = __cpgpu_fallback__ ("linsolve", a, b, options);
  elseif (has_equal_halves (used))
    [x, r] = divided (used, b, estimates);
  else
    [x, is_solved] = by_lower_half (used, b);
    if (! is_solved)
      x = __cpgpu_fallback__ ("linsolve", a, b, options);
    endif
  endif

  if (nargout < 2 || ! issquare (a))
    r = 0;
  elseif (isempty (r))
    r = rcond (a);
  endif
endfunction

## R is rcond (A) if the same factorisation can give it, and otherwise [].
function [x, r] = divided (a, b, estimates)
  x = false;
  if (estimates && isgpuarray (a) && issquare (a) && rows (a) > 64 && rows (a) == rows (b)
      && ismatrix (b) && ! issparse (a) && ! issparse (b) && isfloat (a) && isfloat (b)
      && isa (a, "single") == isa (b, "single"))
    [x, r] = __cpgpu__ ("solve_with_rcond", a, b);
  endif
  if (islogical (x))
    [x, r] = deal (a \ b, []);
  endif
endfunction

## Octave forgets what was declared of A if it must convert A, or form A', in order to divide.
function yes = keeps_declaration (a, b, transposes)
  [single_a, single_b] = deal (isa (a, "single"), isa (b, "single"));
  if (transposes)
    yes = isfloat (b) && single_a == single_b && (isreal (a) || iscomplex (b));
  else
    yes = isfloat (b) && (single_a || ! single_b);
  endif
endfunction

## Octave's sparse solvers go by where entries are stored, so only they can answer for any other.
function yes = is_as_declared (a, triangular, lower)
  if (! issquare (a) || nnz (diag (a)) < rows (a))
    yes = false;
  elseif (! triangular)
    yes = nnz (a != a') == 0;
  elseif (lower)
    yes = nnz (triu (a, 1)) == 0;
  else
    yes = nnz (tril (a, -1)) == 0;
  endif
endfunction

## Octave solves with the leading square of a wide matrix.  With a tall one it reads past the end,
## so there is no answer to follow, and this gives that of least squares.
function x = by_triangle (a, b, lower)
  if (rows (a) < columns (a))
    a = a(:,1:rows (a));
  endif
  if (lower)
    a = tril (a);
  else
    a = triu (a);
  endif
  if (! issquare (a) || ! any (diag (a) == 0))
    x = gpuarray (a) \ b;
    return;
  endif
  warning ("Octave:singular-matrix", "matrix singular to machine precision");
  x = gpuarray (full (b));
  if (isa (a, "single"))
    x = single (x);
  endif
endfunction

## To within what Cholesky's method would round anyway, as for A * (D * A').
function yes = has_equal_halves (a)
  sizes = sqrt (abs (diag (a)) * (16 * eps (class (a))));
  yes = all ((a == a' | abs (a - a') < sizes * sizes')(:));
endfunction

## Octave turns to LU, of the whole matrix, if Cholesky's method fails or finds it singular.  Near
## that limit, only the host's own estimate can tell which it would do.
function [x, is_solved] = by_lower_half (a, b)
  [x, is_solved] = deal ([], false);
  if (! all (isfinite (a(:))))
    return;
  endif
  half = tril (a, -1);
  [factor, failed] = chol (gpuarray (half + half' + diag (real (diag (a)))));
  if (failed)
    [x, is_solved] = deal (a \ b, true);
  elseif (rcond (factor) ^ 2 > 16 * eps (merge (isa (a, "single"), "single", "double")))
    [x, is_solved] = deal (factor \ (factor' \ b), true);
  endif
endfunction
