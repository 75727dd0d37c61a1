## ode45 and ode23.

%!shared f, start, solvers
%! f = @(t, u) cos (t) - u .* sin (u);
%! start = linspace (0.1, 1, 5)';
%! solvers = {@ode45, @ode23};

## The steps depend on differences that have lost most of their digits.
%!function as_host (solver, f, times, start, options = {}, outputs = 2, units = 1e6)
%!  warning ("off", "integrate_adaptive:unexpected_termination", "local");
%!  assert_as_host (@(y) solver (f, times, y, options{:}), {start}, "types", "keep",
%!                  "outputs", outputs, "result", "any", "norm", units);
%!endfunction

%!function [values, terminal, sense] = crossings (t, u, terminal = [0; 0])
%!  values = [u(1) - 0.5; t - 1.7];
%!  sense = [1; 0];
%!endfunction

%!function stop = watch (t, u, flag)
%!  printf ("%s %d %d:%s\n", char (flag), size (u), sprintf (" %.5f", t, u));
%!  stop = isempty (flag) && t(end) > 0.6;
%!endfunction

%!function assert_same_text (solver, f, times, start, options)
%!  warning ("off", "backtrace", "local");
%!  want = evalc ("[~, ~] = solver (f, times, start, options);");
%!  assert (evalc ("[~, ~] = solver (f, times, gpuarray (start), options);"), want);
%!  assert (! isempty (want));
%!endfunction

%!test
%! for solver = solvers
%!   for times = {[0 1], [0 0.01 0.02 0.5 1], [1 0], [1; 0.3; 0]}
%!     as_host (solver{1}, f, times{1}, start);
%!   endfor
%!   as_host (solver{1}, f, [0 0.5 1], start', {}, 1);
%!   as_host (solver{1}, f, [0 1], start, {}, 5);
%!   as_host (solver{1}, @(t, u) 1i * u, [0 0.5 1], start);
%!   as_host (solver{1}, @(t, u, a, b) a * u + b, [0 0.5 1], 2, {-1, 2});
%!   as_host (solver{1}, @(t, u) [u(2), -u(1)], [0 0.5 1], [1; 0], {struct("InitialStep", 0.1)});
%!   as_host (solver{1}, f, [0 0.5 1], single (start), {}, 2, 64);
%! endfor

%!test
%! settings = {{"RelTol", 1e-5, "AbsTol", 1e-7 * (1:5), "MaxStep", 2}, {"InitialStep", 2, "MaxStep", 2}, ...
%!             {"NormControl", "on", "MaxStep", 1}, {"Refine", 3}, {"Mass", eye(5)}, ...
%!             {"Mass", @(t, u) diag(1 + u .^ 2)}, {"Mass", @(t) (1 + t) * eye(5), "MStateDependence", "none"}};
%! for k = 1:numel (settings)
%!   options = struct (settings{k}{:});
%!   if (! isfield (options, "MStateDependence"))
%!     as_host (solvers{1 + mod(k, 2)}, f, [0 2], start, {options});
%!   endif
%! endfor
%! as_host (@ode45, f, [0 1], start, {struct(settings{end}{:})});
%! as_host (@ode23, @(t, u) -1 - u, [0 0.2], start, {struct("NonNegative", 1, "InitialStep", 0.1)});

%!test
%! for terminal = {[0; 0], [0; 1], [1; 0]}
%!   options = {struct("Events", @(t, u) crossings (t, u, terminal{1}))};
%!   as_host (@ode45, f, [0 2], start, options, 5);
%!   as_host (@ode23, f, 0:0.25:2, start, options, 5);
%!   as_host (@ode23, f, [0 2], start, options, 1);
%! endfor

%!test
%! assert_same_text (@ode45, f, [0 1], start, struct ("OutputFcn", @watch, "OutputSel", [3 1]));
%! assert_same_text (@ode23, f, [0 0.33 0.34 0.77 1], start, struct ("OutputFcn", @watch));
%! assert_same_text (@ode23, f, [0 1], start, struct ("Stats", "on", "InitialStep", 1, "MaxStep", 1));
%! assert_same_text (@ode45, f, [0 1], start, struct ("NonNegative", 1, "Mass", eye (5)));
%! assert_same_text (@ode45, f, [1 2], start, struct ("MaxStep", 1e-17));

%!test
%! for options = {struct("RelTol", -1), struct("Stats", 1), struct("OutputSel", 9)}
%!   as_host (@ode45, f, [0 1], start, options);
%! endfor
%! as_host (@ode23, f, [1 1], start);
%! as_host (@ode23, "no_such_function", [0 1], start);
%! as_host (@ode23, @(t, u) [u; 1], [0 1], start, {struct("InitialStep", 0.1)});

## One wait a step, and no state moves, for gpuarrays and for resident arrays.
%!test
%! A = gpuarray (-gallery ("poisson", 40));
%! u = rand (1600, 1, "gpuArray");
%! for solver = solvers
%!   steps = numel (solver{1} (@(t, u) A * u, [0 1], u).x);
%!   [counts, t, y] = counted (solver{1}, @(t, u, A) A * u, [0 0.5 1], u, A);
%!   assert (isgpuarray (y) && ! isgpuarray (t));
%!   assert (counts.waits <= steps + 8);
%!   assert (counts.bytes_uploaded + counts.bytes_downloaded < 8 * 1600);
%! endfor
%! [counts, ~, y] = automatically (500, @counted, @(u) ode45 (f, [0 0.5 1], u), rand (1600, 1));
%! assert (! isgpuarray (y) && counts.launches > 0);
%! assert (counts.bytes_uploaded + counts.bytes_downloaded < 2 * 8 * 1600);
