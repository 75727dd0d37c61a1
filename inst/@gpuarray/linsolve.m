## [X, R] = linsolve (A, B)
## [X, R] = linsolve (A, B, OPTIONS)
##
## Solve A * X = B.  R is the reciprocal condition number of a square A.
##
## OPTIONS is a struct of flags.  LT and UT use only the lower or the upper
## triangle of A, and TRANSA solves A' * X = B.  Other structure is found from
## the matrix itself.
##
## Example:
##   linsolve (gpuarray ([2 1; 0 4]), [1; 2], struct ("UT", true))

function [x, r] = linsolve (a, b, options = struct ())
  if (nargin < 2)
    x = __cpgpu_fallback__ ("linsolve", a);
  elseif (! isnumeric (a) || ! isnumeric (b) || ! isstruct (options))
    [x, r] = __cpgpu_fallback__ ("linsolve", a, b, options);
  else
    is_set = @(name) isfield (options, name) && options.(name);
    used = a;
    if (is_set ("LT"))
      used = tril (a);
    elseif (is_set ("UT"))
      used = triu (a);
    endif
    if (is_set ("TRANSA"))
      used = used';
    endif
    x = used \ b;
    r = 0;
    if (nargout > 1 && issquare (a))
      r = rcond (a);
    endif
  endif
endfunction
