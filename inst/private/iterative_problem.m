## The arguments of lsqr or minres, whose NAME this is, as a struct: b, tol, maxit, x0,
## and the functions multiply and precondition.  For lsqr, also multiply_back and
## precondition_back, by the conjugate transposes.  If one array is on the device, all are.

function problem = iterative_problem (name, A, b, varargin)
  if (nargin < 3)
    error ("Octave:invalid-fun-call", "%s: needs at least A and B", name);
  endif
  varargin(end+1:5) = {[]};
  [tol, maxit] = gather (varargin{1:2});
  arrays = [{A, b}, varargin(3:5)];
  extra = varargin(6:end);
  on_device = any (cellfun (@isgpuarray, arrays));
  for k = find (cellfun ("isnumeric", arrays) | cellfun ("islogical", arrays))
    if (! isfloat (arrays{k}))
      arrays{k} = double (arrays{k});
    endif
    if (on_device && ! isempty (arrays{k}))
      arrays{k} = gpuarray (arrays{k});
    endif
  endfor
  [A, b, M1, M2, x0] = arrays{:};

  is_number = @(x) isnumeric (x) && isreal (x) && isscalar (x) && x >= 0;
  if (! (isnumeric (b) && iscolumn (b)))
    error ("%s: B must be a numeric column vector", name);
  elseif (! (isempty (tol) || is_number (tol)))
    error ("%s: TOL must be a real number, not below 0", name);
  elseif (! (isempty (maxit) || (is_number (maxit) && maxit == fix (maxit))))
    error ("%s: MAXIT must be a whole number, not below 0", name);
  endif
  b = full (b);
  is_square = strcmp (name, "minres");
  n = rows (b);
  if (isnumeric (A) && (! ismatrix (A) || rows (A) != n || (is_square && ! issquare (A))))
    error ("%s: A must be a %smatrix with as many rows as B", name,
           merge (is_square, "square ", ""));
  endif
  words = merge (is_square, {{}}, {{"notransp"}}){1};
  [problem.multiply, problem.multiply_back] = as_functions (name, "A", A, false, words, extra);
  if (isnumeric (A))
    n = columns (A);
  elseif (! is_square)
    n = rows (problem.multiply_back (b));
  endif

  problem.precondition = problem.precondition_back = @(x) x;
  for given = {"M1", M1; "M2", M2}'
    [role, M] = given{:};
    if (isempty (M))
      continue;
    elseif (isnumeric (M) && ! isequal (size (M), [n n]))
      error ("%s: %s must be %d by %d", name, role, n, n);
    endif
    [solve, solve_back] = as_functions (name, role, M, true, words, extra);
    [first, last] = deal (problem.precondition, problem.precondition_back);
    problem.precondition = @(x) solve (first (x));
    problem.precondition_back = @(x) last (solve_back (x));
  endfor
  problem.is_preconditioned = ! (isempty (M1) && isempty (M2));

  if (isempty (x0))
    x0 = zeros (n, 1, "like", real (b));
  elseif (! (isnumeric (x0) && isequal (size (x0), [n 1])))
    error ("%s: X0 must be a column vector of %d elements", name, n);
  endif
  problem.b = b;
  problem.x0 = full (x0);
  problem.tol = double ([tol, 1e-6](1));
  problem.maxit = double ([maxit, min([rows(b), n, 20])](1));
endfunction

function [forth, back] = as_functions (name, role, M, divides, words, extra)
  if (is_function_handle (M) || (ischar (M) && isrow (M)))
    forth = @(x) feval (M, x, extra{:}, words{:});
    back = @(x) feval (M, x, extra{:}, "transp");
  elseif (! isnumeric (M))
    error ("%s: %s must be a matrix or a function handle", name, role);
  elseif (! divides)
    forth = @(x) M * x;
    back = @(x) M' * x;
  else
    forth = @(x) M \ x;
    turned = [];
    if (! isempty (words))
      turned = M';
    endif
    back = @(x) turned \ x;
  endif
endfunction
