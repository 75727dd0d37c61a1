## [X, ISTOP, ITN, R1NORM, R2NORM, ANORM, ACOND, ARNORM, XNORM, VAR] =
##     cupyx.scipy.sparse.linalg.lsqr (A, B, "damp", 0, "atol", 1e-6, "btol", 1e-6,
##     "conlim", 1e8, "iter_lim", LIMIT, "show", false, "calc_var", false, "x0", X0)
##
## Make norm (B - A * X) ^ 2 + (damp * norm (X - X0)) ^ 2 least, for a matrix or
## LinearOperator A of any shape.  LIMIT is by default twice its columns.  ISTOP says
## why it stopped, after ITN steps:
##
##   0     the start is the solution
##   1, 4  the residual is within "atol" and "btol", or within rounding
##   2, 5  it is orthogonal to the columns of A within "atol", or within rounding
##   3, 6  the condition is past "conlim", or past what rounding allows
##   7     LIMIT was reached
##
## The host numbers that follow estimate the norm of the residual without and with the
## damping, the Frobenius norm and condition of A, and the norms of A' times the
## residual and of X - X0.  With "calc_var", VAR estimates the diagonal of inv (A' *
## A).  "show" prints how it ended.
##
## Example:
##   [x, istop] = cupyx.scipy.sparse.linalg.lsqr (sparse ([1 0; 1 1; 1 2]), [1 2 4])

function [x, varargout] = lsqr (A, b, varargin)
  name = "cupyx.scipy.sparse.linalg.lsqr";
  [damp, atol, btol, conlim, limit, show, wants_var, x0] = ...
    read_keywords (name, varargin, "damp", 0, "atol", 1e-6, "btol", 1e-6, "conlim", 1e8,
                   "iter_lim", [], "show", false, "calc_var", false, "x0", []);
  op = operator_of (name, A);
  [m, n] = deal (op.shape(1), op.shape(2));
  b = solver_vector (name, "B", b, m);
  if (is_none (x0))
    x0 = cp.zeros (n);
  endif
  x0 = solver_vector (name, '"x0"', x0, n);
  dtype = cp.result_type (op.dtype, b.dtype, x0.dtype);
  [forth, back] = operator_on_columns (op, dtype);
  [b, x] = deal (double (__cpgpu_plain__ (b)), double (__cpgpu_plain__ (x0)));
  problem = struct ("multiply", forth, "multiply_back", back, "precondition", @(x) x,
                    "precondition_back", @(x) x, "scale", gather (norm (b)),
                    "damp", solver_number (name, "damp", damp),
                    "atol", solver_number (name, "atol", atol),
                    "btol", solver_number (name, "btol", btol),
                    "conlim", solver_number (name, "conlim", conlim),
                    "limit", solver_count (name, "iter_lim", limit, 2 * n), "wants_var", wants_var);
  r = b - forth (x);
  ## Damping is the same problem with a multiple of the identity below A.
  damp = problem.damp;
  if (damp > 0)
    problem.multiply = @(v) [forth(v); damp * v];
    problem.multiply_back = @(u) back (u(1:m,:)) + damp * u(m+1:end,:);
    r = [r; zeros(n, 1, "gpuArray")];
  endif
  [x, var, varargout] = iterate (problem, x, r);
  if (show)
    printf ("lsqr: istop is %d after %d iterations, and the residual's norm is %g\n",
            varargout{1:3});
  endif
  x = __cpgpu_numpy__ (x, n, dtype);
  varargout{end+1} = __cpgpu_numpy__ (var, n, merge (wants_var && dtype(1) == "c", "complex128",
                                                     "float64"));
endfunction

## The estimates and tests are in sections 5 and 6 of the paper that lsqr_step names.
function [x, var, outputs] = iterate (problem, x, r)
  var = zeros (size (x), "gpuArray");
  beta = gather (norm (r));
  u = r / max (beta, realmin ());
  v = problem.multiply_back (u);
  alpha = gather (norm (v));
  outputs = {0, 0, beta, beta, 0, 0, alpha * beta, 0};
  if (alpha * beta == 0 || problem.limit == 0)
    return;
  endif
  t = __cpgpu_solvers__.lsqr_start (x, u, beta, v, alpha);
  r = u = v = [];
  advance = @__cpgpu_solvers__.lsqr_step;
  ## Rotations from the right make the factor lower bidiagonal.  Its solution z has the norm of x.
  [steps, reason, inverse_norm, settled, z, turn] = deal (0, 0, 0, 0, 0, [-1, 0]);
  while (reason == 0)
    [t, found] = advance (t, problem);
    if (isempty (found))
      [x, outputs] = deal (NaN (size (x), "gpuArray"), [{7, problem.limit}, num2cell(NaN (1, 6))]);
      return;
    endif
    steps++;
    if (problem.wants_var)
      var += (t.w / found.rho) .^ 2;
    endif
    inverse_norm = hypot (inverse_norm, found.w_norm / found.rho);
    pivot = -turn(1) * found.rho;
    side = found.phi - turn(2) * found.rho * z;
    x_norm = hypot (settled, side / pivot);
    whole = hypot (pivot, found.theta);
    turn = [pivot, found.theta] / whole;
    z = side / whole;
    settled = hypot (settled, z);

    condition = t.frobenius * inverse_norm;
    slope = t.phibar * t.alpha * abs (found.c);
    growth = t.frobenius * x_norm / problem.scale;
    errors = [t.phibar / problem.scale, slope / (t.frobenius * t.phibar + eps), 1 / condition];
    goals = [problem.btol + problem.atol * growth, problem.atol, ...
             merge(problem.conlim > 0, 1 / problem.conlim, 0)];
    is_rounding = 1 + errors ./ [1 + growth, 1, 1] <= 1;
    reason = [find([errors <= goals, is_rounding, steps >= problem.limit], 1), 0](1);
  endwhile
  x = t.x;
  undamped = t.phibar;
  if (problem.damp > 0)
    squared = t.phibar ^ 2 - (problem.damp * settled) ^ 2;
    undamped = sign (squared) * sqrt (abs (squared));
  endif
  outputs = {reason, steps, undamped, t.phibar, t.frobenius, condition, slope, x_norm};
endfunction
