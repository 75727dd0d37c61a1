## Never a silent zero: what has no rule raises. Rules of the user's, and checkpoints.

## No kernel here is of a new kind, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function message = refusal (f, x = [0.3 0.7 1.9])
%!  message = "";
%!  try
%!    cpgpu.grad (@(x) sum (f (x)(:)) + sum (x(:))) (x);
%!  catch problem
%!    assert (problem.identifier, "cpgpu:gradient");
%!    message = problem.message;
%!  end_try_catch
%!  assert (! __cpgpu_tape__ ("recording"));
%!endfunction

%!function assert_refused (f, pattern, varargin)
%!  message = refusal (f, varargin{:});
%!  assert (! isempty (regexp (message, [pattern ".* cannot be differentiated"], "once")),
%!          "%s gave \"%s\"", func2str (f), message);
%!endfunction

%!function y = reads_out (x)
%!  y = 2 * x;
%!  y = gather (y);
%!endfunction

%!function t = in_zeros (x)
%!  t = zeros (size (x));
%!  t(:) = x;
%!endfunction

%!test assert_refused (@reads_out, "^gather: the call at line \\d+ of reads_out");
%!test assert_refused (@(x) gather (x), "^gather: the call at line \\d+ of an anonymous function");
%!test assert_refused (@(x) gather (in_zeros (x)), "^gather");
%!test assert_refused (@(x) gather (cp.asarray (x)), "^gather");
%!test assert_refused (@(x) hess (x' * x), "^hess");
%!test assert_refused (@(x) hess (in_zeros (x' * x)), "^hess");
%!test assert_refused (@(x) arrayfun (@(a) a * a, x), "^arrayfun");
%!test assert_refused (@(x) arrayfun (@(k) k * x(1), gpuarray (1:3)), "^arrayfun");
%!error <^arrayfun: .* cannot be differentiated>
%! cpgpu.grad (@(a) sum (arrayfun (@(k) k * sin (a), gpuarray (1:3)))) (2);
%!test assert_refused (@(x) arrayfun (@(k) x(k), 1:3), "^arrayfun");
%!test assert_refused (@(x) cellfun (@(a) a * x(1), {1, 2}), "^cellfun");
%!error <^hess: the call.* cannot be differentiated> cpgpu.grad (@hess) (2)
%!test assert_refused (@(x) x(1):5, "");
%!test assert_refused (@(x) quad (@(t) t, 0, x(1)), "^quad");
%!test assert_refused (@(x) typecast (x, "single"), "^typecast");
%!test assert_refused (@(x) randg (x), "^randg");

%!testif ; canUseGPU ()
%! square = cp.ElementwiseKernel ("float64 x", "float64 y", "y = x * x", "square");
%! assert_refused (@(x) gpuarray (square (cp.asarray (x))), "the call at line");

## What no gradient reaches may have no rule.
%!assert (cpgpu.grad (@(x) {sum(x), typecast(x, "single")}{1}) ([1 2]), [1 1])

## Conditions, printing, subscripts and what is piecewise constant are no reads.
%!function y = looks (x)
%!  t = in_zeros (x);
%!  if (x(1) && t(2) && all (x) && gather (x(1) > 0) && cp.asarray (x)(0))
%!    text = evalc ('x, t, disp (x), printf ("%g", x, t), disp (cp.asarray (x)), diag (x)');
%!    text = [sprintf("%g", x), num2str(x), mat2str(t), num2str(t)];
%!  endif
%!  table = [10 20 30];
%!  y = sum (t .* table(x)) * gather (floor (x(2)));
%!endfunction
%!assert (cpgpu.grad (@looks) ([1 2]), [20 40])

%!test
%! f = @(x) sum (x .* gather (cpgpu.stop_gradient (x)));
%! assert (cpgpu.grad (f) ([1 2]), [1 2]);
%! assert (cpgpu.grad (@(x) sum (x .* cpgpu.stop_gradient ({in_zeros(x)}){1})) ([1 2]), [1 2]);
%! assert (cpgpu.stop_gradient ("text"), "text");

## Bad calls raise their own errors.
%!error <nonconformant> cpgpu.grad (@(x) x + [1 2 3]) ([1 2])
%!error <nonconformant> cpgpu.grad (@(x) in_zeros (x) + [1 2 3]) ([1 2])
%!error <out of bound> cpgpu.grad (@(x) x(3)) ([1 2])
%!error <out of bound> cpgpu.grad (@(x) in_zeros (x)(3)) ([1 2])

## An error leaves no tape, and no memory, behind.
%!function y = fails_late (x)
%!  global escaped;
%!  escaped = exp (sin (x));
%!  wait (gpuDevice ());
%!  error ("stop here");
%!endfunction
%!test
%! global escaped;
%! x = gpuarray (sin (1:1000));
%! before = cpgpu.stats ().bytes_in_use;
%! fail ("cpgpu.grad (cpgpu.checkpoint (@fails_late)) (x)", "stop here");
%! fail ("cpgpu.grad (cpgpu.grad (@fails_late)) (x)", "stop here");
%! assert (! __cpgpu_tape__ ("recording"));
%! assert (cpgpu.grad (@(a) a * gather (escaped(1))) (1), exp (sin (sin (1))), eps);
%! clear -global escaped;
%! assert (cpgpu.stats ().bytes_in_use, before);

%!test
%! code = ['unwind_protect, cpgpu.grad (@(x) x * kill (getpid (), SIG ().INT) * numel (pause (5))) (1);' ...
%!         'unwind_protect_cleanup, printf ("recording: %d", __cpgpu_tape__ ("recording"));' ...
%!         'end_unwind_protect'];
%! [output, ~] = in_new_octave (code);
%! assert (! isempty (strfind (output, "recording: 0")));

## Rules of the user's.
%!function [y, back] = on_host (a, b, label)
%!  y = gather (a) .* gather (b);
%!  back = @(dy) deal (dy .* b, dy .* a);
%!endfunction
%!test
%! product = cpgpu.custom_gradient (@on_host);
%! assert (product (2, 3, "label"), 6);
%! assert_gradient (@(a, b) sin (product (a, b, "label")), {[1 2], [3 4]});
%! assert (cpgpu.grad (@(a) product (a, 3)) (2), 3);
%! fail ("cpgpu.grad (cpgpu.grad (@(a) product (a, a))) (2)", "^gather: ");
%!test
%! soft = cpgpu.custom_gradient (@(x) deal (log1p (exp (x)), @(dy) dy ./ (1 + exp (-x))));
%! assert_gradient (@(x) soft (x) .^ 2, {[-1 0.5]}, "order", 2);
%!test
%! pair = cpgpu.custom_gradient (@(p) deal ({p.a, p.b},
%!                                          @(dy) struct ("a", 2 * dy{1} + dy{2}, "b", [])));
%! assert (cpgpu.grad (@(p) pair (p){1}) (struct ("a", 1, "b", 2)), struct ("a", 2, "b", 0));
%!error <a traced value that is not among its arguments>
%! cpgpu.grad (@(x) cpgpu.custom_gradient (@(a) deal (a * x, @(dy) dy)) (x)) (1);
%!error <the gradient of a 1x1 array cannot be 1x2>
%! cpgpu.grad (cpgpu.custom_gradient (@(a) deal (a, @(dy) [dy dy]))) (1);
%!error <from the rule>
%! cpgpu.grad (cpgpu.custom_gradient (@(a) deal (a, @(dy) error ("from the rule")))) (1);

## Checkpoints.
%!function [u, v, count] = waves (u, v, c, count, steps)
%!  for step = 1:steps
%!    v(2:end-1,:) += c(2:end-1,:) .* (u(1:end-2,:) - 2 * u(2:end-1,:) + u(3:end,:));
%!    u += v / 2;
%!    count++;
%!  endfor
%!endfunction

%!function y = simulate (c, u, wrap, segments, steps)
%!  v = zeros (size (u));
%!  count = 0;
%!  c = c .^ 2;
%!  segment = wrap (@(u, v, count) waves (u, v, c, count, steps));
%!  for k = 1:segments
%!    [u, v, count] = segment (u, v, count);
%!  endfor
%!  assert (! isgpuarray (count) && count == segments * steps);
%!  y = sumsq (u(:));
%!endfunction

%!test
%! [c, u] = deal (0.5 + sin ((1:6)' * (1:3)) / 9, cos ((1:6)' * (1:3)));
%! twice = @(f) cpgpu.checkpoint (cpgpu.checkpoint (f));
%! assert_gradient (@(c, u) simulate (c, u, @cpgpu.checkpoint, 3, 2), {c, u}, "order", 2);
%! assert_gradient (@(c) simulate (c, u, twice, 3, 2), {c});
%!test
%! noisy = cpgpu.checkpoint (@(x) x .* rand (1, 3) .* rand (1, 3, "gpuArray"));
%! [y, dx] = cpgpu.value_and_grad (@(x) sum (noisy (noisy (x)))) ([1 1 1]);
%! assert (sum (dx), y, eps);
%!assert (cpgpu.grad (@(x) cpgpu.checkpoint (@() x) () * cpgpu.checkpoint (@(a) a) (x)) (3), 6)

%!function y = leaks (x)
%!  global escaped;
%!  y = escaped = 2 * x;
%!endfunction
%!function y = uses_leak (x)
%!  global escaped;
%!  y = cpgpu.checkpoint (@leaks) (x);
%!  y += escaped;
%!endfunction
%!test
%! fail ("cpgpu.grad (@uses_leak) (1)", "a value that left its function other than as a result");
%! clear -global escaped;

%!testif ; fusion_is_on ()
%! code = ["function y = endless (x), kill (getpid (), SIG ().INT); while (true) x = sin (x); end, end;", ...
%!         "x = gpuarray (1:999); gather (x); before = cpgpu.stats ().bytes_in_use;", ...
%!         "unwind_protect, cpgpu.grad (@endless) (x); unwind_protect_cleanup,", ...
%!         "printf ('left: %d %d', __cpgpu_tape__ ('recording'), cpgpu.stats ().bytes_in_use - before);", ...
%!         "end_unwind_protect"];
%! [output, ~] = in_new_octave (code);
%! assert (regexp (output, 'left: \d+ \d+', "match", "once"), "left: 0 0");
