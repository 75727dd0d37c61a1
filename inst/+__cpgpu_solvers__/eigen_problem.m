## The arguments of eigs as a struct.  It is empty if they are invalid or rare, and so
## are left to ARPACK.
##
##   n, k, p, tol, maxit, v0   as in eigs; v0 may be empty
##   sigma      the shift, or empty
##   which      the wanted end of the operator's spectrum: "lm" if there is a shift
##   apply      the operator, and weigh the product with B, or empty
##   kind       which of ARPACK's drivers it is for: "symmetric", "real" or "complex"
##   issym      the eigenvalues are to be real
##   hermitian  the operator is so, in its inner product
##   is_tuned   the user has chosen p, or asked for less than usual

function problem = eigen_problem (A, varargin)
  problem = [];
  is_matrix = @(x) (isnumeric (x) || islogical (x)) && issquare (x) && ! isscalar (x);
  is_number = @(x) (isnumeric (x) || islogical (x)) && isscalar (x) && isreal (x);
  is_count = @(x) is_number (x) && x == fix (x) && x >= 1;
  is_function = (is_function_handle (A)
                 || (ischar (A) && isrow (A) && any (exist (A) == [2 3 5 103])));
  if (is_function && ! isempty (varargin) && is_count (varargin{1}))
    n = double (gather (varargin{1}));
    varargin(1) = [];
  elseif (is_matrix (A))
    n = rows (A);
    A = double (gpuarray (A));
  else
    return;
  endif
  B = [];
  if (! isempty (varargin) && is_matrix (varargin{1}))
    B = varargin{1};
    varargin(1) = [];
  endif
  given = {6, "lm", struct()};
  given(1:numel (varargin)) = varargin;
  [k, sigma] = gather (given{1:2});
  if (! (numel (given) == 3 && isstruct (given{3}) && isscalar (given{3}) && is_count (k)
         && k <= n - 2 && (isempty (B) || rows (B) == n)
         && ((ischar (sigma) && isrow (sigma)) || (isfloat (sigma) && isscalar (sigma)))))
    return;
  endif

  is_switch = @(x) is_number (x) && ! isnan (x);
  known = {"issym", [], is_switch; "isreal", true, is_switch; "cholB", false, is_switch;
           "tol", 0, is_number; "maxit", 300, is_count; "disp", 0, @(x) is_number (x) && x <= 0;
           "p", [], @(x) is_count (x) && x > k && x <= n;
           "v0", [], @(x) isfloat (x) && isvector (x) && numel (x) == n && any (x);
           "permB", [], @(x) isnumeric (x) && isequal (sort (x(:))', 1:n)};
  options = cell2struct (known(:,2), known(:,1));
  for row = known(isfield (given{3}, known(:,1)),:)'
    [name, ~, is_valid] = row{:};
    if (! is_valid (given{3}.(name)))
      return;
    endif
    options.(name) = full (double (given{3}.(name)));
    if (isscalar (options.(name)))
      options.(name) = gather (options.(name));
    endif
  endfor

  which = "lm";
  if (strcmpi (sigma, "sm"))
    sigma = 0;
  elseif (ischar (sigma))
    [which, sigma] = deal (lower (sigma), []);
  endif
  is_complex = ((is_function && ! options.isreal) || iscomplex (A) || iscomplex (B)
                || any (imag (sigma)));
  hermitian = ! is_function && (isempty (options.issym) || is_complex) && gather (ishermitian (A));
  issym = any ([options.issym, hermitian](1));
  kind = merge (is_complex, "complex", merge (issym, "symmetric", "real"));
  hermitian = strcmp (kind, "symmetric") || (hermitian && ! any (imag (sigma)));
  ends = merge (strcmp (kind, "symmetric"), {{"la", "sa", "be"}}, {{"lr", "sr", "li", "si"}}){1};
  is_tuned = ! isempty (options.p) || options.maxit < 300 || options.tol > eps;
  p = [options.p, min(max (2 * k + ! strcmp (kind, "symmetric"), 20), n)](1);
  if (! any (strcmp (which, ["lm", ends])) || (hermitian && which(2) == "i")
      || (strcmp (kind, "real") && p < k + 2) || (strcmp (which, "be") && k == 1)
      || (iscomplex (options.v0) && ! is_complex))
    return;
  endif

  weigh = [];
  if (! isempty (B))
    B = metric (double (gpuarray (B)), options);
    if (isempty (B))
      return;
    endif
    weigh = @(x) B * x;
  endif
  apply = operator (A, B, double (sigma), n, is_function, is_complex);
  if (! isempty (apply))
    problem = struct ("n", n, "k", double (k), "p", p, "tol", max (options.tol, eps),
                      "maxit", options.maxit, "v0", options.v0(:), "sigma", double (sigma),
                      "which", which, "apply", apply, "weigh", weigh, "kind", kind, "issym", issym,
                      "hermitian", hermitian, "is_tuned", is_tuned, "is_function", is_function);
  endif
endfunction

## B itself, or empty if it is not positive definite.
function B = metric (B, options)
  if (options.cholB)
    B = B' * B;
    if (! isempty (options.permB))
      [~, order] = sort (options.permB);
      B = B(order,order);
    endif
  elseif (! (ishermitian (B) && is_definite (B)))
    B = [];
  endif
endfunction

## Only the host factors a sparse matrix, which a dominant diagonal spares it.
function yes = is_definite (B)
  if (! issparse (B))
    [~, failed] = chol (B);
  elseif (all (2 * real (full (diag (B))) > full (sum (abs (B), 2))))
    failed = false;
  else
    [~, failed, ~] = chol (gather (B), "vector");
  endif
  yes = ! gather (failed);
endfunction

## Empty if it needs the inverse of a singular matrix.
function apply = operator (A, B, sigma, n, is_function, is_complex)
  inverse_of = @__cpgpu_solvers__.inverse_of;
  if (is_function)
    as_kind = merge (is_complex, @(x) x, @real);
    apply = @(x) as_kind (double (gpuarray (full (feval (A, x)(:)))));
  elseif (isempty (sigma))
    apply = @(x) A * x;
  elseif (sigma == 0)
    apply = inverse_of (A);
  elseif (! isempty (B))
    apply = inverse_of (A - sigma * B);
  elseif (issparse (A))
    apply = inverse_of (A - sigma * speye (n, "gpuArray"));
  else
    apply = inverse_of (A - sigma * eye (n, "gpuArray"));
  endif
  if (isempty (B) || isempty (apply))
    return;
  elseif (! isempty (sigma))
    apply = @(x) apply (B * x);
    return;
  endif
  [first, apply] = deal (apply, inverse_of (B));
  if (! isempty (apply))
    apply = @(x) apply (first (x));
  endif
endfunction
