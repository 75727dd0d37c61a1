## [...] = __cpgpu_solvers__.iterate_traced (NAME, A, B, OPTIONS, M1, M2, X0)
##
## Run pcg, bicgstab or gmres on a matrix A and a right side B, of which one is traced.  The
## gradient is that of the exact solution.  It takes one more solve, and keeps none of the steps.

function varargout = iterate_traced (name, A, b, options, M1, M2, x0)
  fixed = __cpgpu_tape__ ("stop", {A, b, options{:}, M1, M2, x0});
  [varargout{1:max (nargout, 1)}] = __cpgpu_solvers__.iterate (name, fixed{:});
  x = varargout{1};
  by_matrix = __cpgpu_tape__ ("traced", A);
  back = @(g) gradients (name, A, b, options, fixed(end-2:end-1), x, by_matrix, g);
  varargout{1} = __cpgpu_tape__ ("attach", name, x, {A, b}, back);
endfunction

function d = gradients (name, A, b, options, M, x, by_matrix, g)
  adjoints = M;
  if (! strcmp (name, "pcg"))
    ## A function has no adjoint, so that solve goes without it.
    adjoints = {[], []};
    if (all (cellfun (@isnumeric, M)))
      adjoints = {M{2}', M{1}'};
    endif
  endif
  [h, flag] = __cpgpu_solvers__.iterate (name, A', g, options{:}, adjoints{:});
  if (any (flag))
    warning ("cpgpu:gradient", "%s: the solve for the gradient did not converge", name);
  endif
  d = {[], h};
  if (by_matrix)
    if (__cpgpu_tape__ ("traced", A, b))
      ## A further derivative needs the solution to be traced too.
      [x, ~] = __cpgpu_solvers__.iterate (name, A, b, options{:}, M{:}, x);
    endif
    [~, back] = cpgpu.vjp (@(A) A * x, A);
    d{1} = back (-h);
  endif
endfunction
