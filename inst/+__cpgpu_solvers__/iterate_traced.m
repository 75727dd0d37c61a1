## [...] = __cpgpu_solvers__.iterate_traced (NAME, SOLVE, A, B, OPTIONS, M, X0)
##
## Call SOLVE (A, B, OPTIONS{:}, M{:}, X0) for a matrix A and a right side B, of which one is
## traced.  M has the preconditioners, and the second output is 0 on success.  The gradient is that
## of the exact solution.  It takes one more solve, and keeps none of the steps.

function varargout = iterate_traced (name, solve, A, b, options, M, x0)
  [options, M, x0] = __cpgpu_tape__ ("stop", {options, M, x0}){:};
  [varargout{1:max (nargout, 1)}] = solve (__cpgpu_tape__ ("stop", {A, b}){:}, options{:}, M{:}, x0);
  x = varargout{1};
  by_matrix = __cpgpu_tape__ ("traced", A);
  back = @(g) gradients (name, solve, A, b, options, M, x, by_matrix, g);
  varargout{1} = __cpgpu_tape__ ("attach", name, x, {A, b}, back);
endfunction

function d = gradients (name, solve, A, b, options, M, x, by_matrix, g)
  adjoints = M;
  if (! any (strcmp (name, {"pcg", "pcr", "minres"})))
    ## A function has no adjoint, so that solve goes without it.
    adjoints(:) = {[]};
    if (all (cellfun (@isnumeric, M)))
      adjoints = cellfun (@ctranspose, fliplr (M), "UniformOutput", false);
    endif
  endif
  [h, flag] = solve (A', g, options{:}, adjoints{:}, []);
  if (any (flag))
    warning ("cpgpu:gradient", "%s: the solve for the gradient did not converge", name);
  endif
  d = {[], h};
  if (by_matrix)
    if (__cpgpu_tape__ ("traced", A, b))
      ## A further derivative needs the solution to be traced too.
      [x, ~] = solve (A, b, options{:}, M{:}, x);
    endif
    [~, back] = cpgpu.vjp (@(A) A * x, A);
    d{1} = back (-h);
  endif
endfunction
