## [...] = __cpgpu_solvers__.iterate (NAME, A, B, ...)
##
## Run pcg, bicgstab or gmres on the device.

function varargout = iterate (name, varargin)
  if (numel (varargin) < 2 || size_equal (varargin{2}, []))
    [varargout{1:nargout}] = __cpgpu_fallback__ (name, varargin{:});
    return;
  endif
  [A, b] = varargin{1:2};
  rest = varargin(3:end);
  ## The options that come before the preconditioners.
  count = 2 + strcmp (name, "gmres");
  rest(end+1:count+3) = {[]};
  [options{1:count}] = gather (rest{1:count});
  [M1, M2, x0] = rest{count+1:count+3};
  extra = rest(count+4:end);
  if (__cpgpu_tape__ ("traced", A, b) && isnumeric (A) && isempty (extra))
    solve = @(varargin) __cpgpu_solvers__.iterate (name, varargin{:});
    [varargout{1:nargout}] = __cpgpu_solvers__.iterate_traced (name, solve, A, b, options, {M1, M2},
                                                               x0);
    return;
  endif

  if (isempty (x0) && isnumeric (b))
    x0 = zeros (size (b), "gpuArray");
  endif
  [A, M1, M2] = deal (moved (A), moved (M1), moved (M2));
  [b, x0] = deal (moved (as_full (b)), moved (as_full (x0)));

  several = isnumeric (b) && ismatrix (b) && columns (b) > 1;
  if (! several && ! strcmp (name, "gmres")
      && (nargout > 5 || ! is_usual (b, x0, options{:}, {A, M1, M2}, extra)))
    [varargout{1:nargout}] = builtin (name, A, b, options{:}, M1, M2, x0, extra{:});
    return;
  endif

  system = __cpgpu_solvers__.linear_system (name, A, b, M1, M2, x0, extra);
  if (nargout > 5)
    error ("Octave:invalid-fun-call", "%s: function called with too many outputs", name);
  elseif (strcmp (name, "gmres"))
    [varargout{1:5}] = __cpgpu_solvers__.gmres_columns (system, options{:}, nargout < 2);
  else
    [varargout{1:5}] = __cpgpu_solvers__.iterate_columns (name, system, options{:}, nargout < 2);
  endif
endfunction

## Octave's own file takes the rest, and raises its errors.  Its vectors are on the device too.
function yes = is_usual (b, x0, tol, maxit, operators, extra)
  is_number = @(v) isempty (v) || (isfloat (v) && isreal (v) && isscalar (v) && v >= 0 && v < Inf);
  is_function = cellfun (@(M) is_function_handle (M) || ischar (M), operators);
  fits = @(M) isfloat (M) && isequal (size (M), [1 1] * rows (b));
  yes = (isfloat (b) && iscolumn (b) && ! isempty (b) && isfloat (x0) && size_equal (x0, b)
         && is_number (tol) && is_number (maxit) && all (maxit == fix (maxit))
         && (isempty (extra) || all (is_function)) && ! isempty (operators{1})
         && all (cellfun (@(M) isempty (M) || fits (M), operators(! is_function))));
endfunction

function x = moved (x)
  if (isnumeric (x) && ! isempty (x))
    x = gpuarray (x);
  endif
endfunction

function x = as_full (x)
  if (isnumeric (x) || islogical (x))
    x = full (x);
  endif
endfunction
