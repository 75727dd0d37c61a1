## The system A * X = B of the solver NAME, as a struct: b, x0, and the functions
## multiply and precondition, which take any number of columns.  It also tells
## whether it is_preconditioned, and whether it calls_functions of the user's.

function system = linear_system (name, A, b, M1, M2, x0, extra)
  system.multiply = as_function (name, "A", A, @mtimes, extra);
  if (isnumeric (A) && columns (A) != rows (b))
    error ("%s: dimension of B is not consistent with A", name);
  elseif (! (isnumeric (b) || islogical (b)) || ! ismatrix (b))
    error ("%s: B must be a numeric vector or matrix", name);
  elseif (! size_equal (x0, b))
    error ("Octave:nonconformant-args", "%s: X0 must have the size of B", name);
  endif
  system.precondition = @(x) x;
  if (! isempty (M1))
    system.precondition = first = as_function (name, "M1", M1, @mldivide, extra);
  endif
  if (! isempty (M2))
    system.precondition = second = as_function (name, "M2", M2, @mldivide, extra);
    if (! isempty (M1))
      system.precondition = @(x) second (first (x));
    endif
  endif
  system.is_preconditioned = ! (isempty (M1) && isempty (M2));
  system.calls_functions = ! (isnumeric (A) && isnumeric (M1) && isnumeric (M2));
  system.b = b;
  system.x0 = x0;
endfunction

function f = as_function (name, role, given, operator, extra)
  if (ischar (given) || is_function_handle (given))
    f = @(x) by_columns (given, x, extra);
  elseif (isnumeric (given) && issquare (given))
    f = @(x) operator (given, x);
  else
    error ("%s: %s must be a square matrix or a function handle", name, role);
  endif
endfunction

function y = by_columns (f, x, extra)
  if (iscolumn (x))
    y = gpuarray (full (feval (f, x, extra{:})));
    return;
  endif
  y = cell (1, columns (x));
  for k = 1:columns (x)
    y{k} = feval (f, x(:,k), extra{:});
  endfor
  y = gpuarray (horzcat (y{:}));
endfunction
