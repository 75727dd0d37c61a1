## Gradients of whole programs: loops, branches, host arrays, and the forms of arguments.

%!function s = recurrence (a, x)
%!  y = zeros (size (x));
%!  y(1) = x(1);
%!  for k = 2:numel (x)
%!    y(k) = a * y(k-1) + sin (x(k));
%!    if (y(k) > 1)
%!      y(k) /= 2;
%!    endif
%!  endfor
%!  s = y' * y;
%!endfunction

%!function u = smoothed (u, rate)
%!  for step = 1:4
%!    flux = zeros (size (u));
%!    flux(2:end,:) = u(1:end-1,:) .* u(2:end,:);
%!    edge = ones (size (u));
%!    edge(:,1) = rate;
%!    u(2:end-1,2:end-1) += rate * (u(1:end-2,2:end-1) + u(3:end,2:end-1) + u(2:end-1,1:end-2));
%!    u = (u + flux .* edge) / 2;
%!  endfor
%!endfunction

%!function r = root_of (a)
%!  r = a;
%!  history = [];
%!  while (abs (r * r - a) > 1e-13 && a)
%!    r = (r + a / r) / 2;
%!    history(end+1) = r;
%!  endwhile
%!  r = history(end) + 0 * sum (history);
%!endfunction

%!function x = masked (x)
%!  for step = 1:20
%!    positive = x > 0;
%!    x(positive) = sqrt (x(positive)) - 0.01;
%!    x(! positive) *= 0.9;
%!  endfor
%!endfunction

%!function x = eliminated (A, x)
%!  n = rows (A);
%!  for k = 1:n-1
%!    m = A(k+1:n,k) / A(k,k);
%!    A(k+1:n,:) -= m * A(k,:);
%!    x(k+1:n) -= m * x(k);
%!  endfor
%!  for k = n:-1:1
%!    x(k) = (x(k) - A(k,k+1:n) * x(k+1:n)) / A(k,k);
%!  endfor
%!endfunction

%!function r2 = fall (x, y)
%!  for step = 1:2
%!    dx = x' - x;
%!    dy = y' - y;
%!    d2 = dx .^ 2 + dy .^ 2 + 0.1;
%!    w = 1 ./ (d2 .* sqrt (d2));
%!    x += 1e-3 * sum (dx .* w, 2);
%!    y += 1e-3 * sum (dy .* w, 2);
%!  endfor
%!  r2 = x .^ 2 + y .^ 2;
%!endfunction

%!function y = in_containers (x)
%!  s.a = zeros (2, 3);
%!  s.a(1,:) = x;
%!  c = {[]};
%!  c{1}(3) = x(1);
%!  s.b.c = 0;
%!  s.b.c += x(2);
%!  large = zeros (400);
%!  large(2:4) = x;
%!  large = large * 2 + 1;
%!  large(5,5) = 7;
%!  large(:,2) = [];
%!  y = [s.a(:); c{1}(:); s.b.c; [1 2; x(1) 3](:); sumsq(large(:)) / 1e3];
%!  for element = x
%!    y(end+1) = element ^ 2;
%!  endfor
%!endfunction

%!function in_taken_loop (g, x, expected)
%!  for k = 1:3
%!    recurrence (0.8, x);
%!    x(1) = x(1);
%!    [da, dx] = g (0.8, x);
%!    assert ({da, gather(dx)}, expected);
%!  endfor
%!endfunction

%!shared v, grid
%! v = sin ((1:30)' .^ 2);
%! grid = @(n) sin ((1:n)' * (1:n) / 7) / 2;

%!test assert_gradient (@smoothed, {grid(70), 0.2});
%!test assert_gradient (@in_containers, {[0.3 0.5 0.9]});
%!test assert_gradient (@masked, {v});
%!test assert_gradient (@eliminated, {grid(5) + 3 * eye(5), v(1:5)});
%!test assert_gradient (@fall, {sin(1:100)', cos(3:102)'});
%!assert (cpgpu.grad (@root_of) (2), 0.5 / sqrt (2), 1e-12)
%!assert (cpgpu.grad (@(x) sum (sqrt (x .^ 2) .* x .^ 2)) (2), 12)

## Loops that have been taken, or are to be, and arrays that are resident.
%!test
%! g = cpgpu.grad (@recurrence, [1 2]);
%! [da, dx] = g (0.8, v);
%! with_loops ("always", @in_taken_loop, g, gpuarray (v), {da, dx});
%!test
%! g = cpgpu.grad (@(u) sumsq (smoothed (u, 0.2)(:)));
%! expected = g (grid (50));
%! unwind_protect
%!   cpgpu.auto ("on", 100);
%!   assert (g (grid (50) * 1), expected, 1e-14);
%! unwind_protect_cleanup
%!   cpgpu.auto ("off");
%! end_unwind_protect

## The rest bring no kernel of a new kind, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!test assert_gradient (@recurrence, {0.8, v(1:12)}, "order", 2);
%!test assert_gradient (@smoothed, {grid(5), 0.2}, "order", 2);
%!test assert_gradient (@fall, {v(1:6), v(7:12)}, "order", 2);

## Forms.
%!test
%! p = struct ("a", [1 2], "b", {{gpuarray([3; 4]), "name", single(5)}}, "n", int8 (2),
%!             "c", struct ("d", {cp.asarray([6 7]), 1:3}), "unused", [8 9]);
%! f = @(p) p.a * p.b{1} * double (p.b{3}) + gpuarray (cp.sum (p.c(1).d .^ 2)) + sum (p.c(2).d);
%! g = cpgpu.grad (f) (p);
%! assert (fieldnames (g), fieldnames (p));
%! assert (cellfun (@isgpuarray, {g.a, g.b{:}, g.c.d}), logical ([0 1 0 0 1 0]));
%! assert ({g.a, gather(g.b{1}), g.b{2}, g.b{3}}, {[15 20], [5; 10], [], single(11)});
%! assert ({g.n, g.unused, g.c(2).d, gather(g.c(1).d), g.c(1).d.ndim}, {0, [0 0], [1 1 1], [12 14], 1});
%!test
%! [db, da] = cpgpu.grad (@(a, text, b) a * b ^ 2, [3 1]) (2, "text", 3);
%! assert ([da db], [9 12]);
%!assert (cpgpu.grad (@(A) sumsq (full (A)(:))) (sparse ([1 0; 2 3])), sparse ([2 0; 4 6]))
%!test
%! g = cpgpu.grad (@(z) cp.sum (cp.real (z))) (cp.asarray ([1i 2]));
%! assert (char (g.dtype), "complex128");
%!assert (cpgpu.grad ("sumsq") ([1 2]), [2 4])
%!assert (cpgpu.grad (@(x) 7) ([1 2]), [0 0])
%!assert (cpgpu.grad (@(x) x) (3), 1)
%!assert (cpgpu.grad (@(x) sum (x(:))) (eye (2)), ones (2))
%!assert (cpgpu.grad (@(x, y) x * y) (gpuarray (2), 5), 5)
%!test
%! x = gpuarray (3);
%! assert (gather (cpgpu.grad (@(a, b) a * b * x) (x, x)), 9);

%!test
%! g = cpgpu.value_and_grad (@(x) sumsq (x));
%! [y, dx] = g ([1 2]);
%! assert ({y, dx, g([1 2])}, {5, [2 4], 5});
%! assert (! isgpuarray (y) && ! isgpuarray (dx) && isgpuarray (g (gpuarray ([1 2]))));
%!test
%! f = @(x) sum (100 * (x(2:end) - x(1:end-1) .^ 2) .^ 2 + (1 - x(1:end-1)) .^ 2);
%! x = fminunc (cpgpu.value_and_grad (f), zeros (3, 1), optimset ("GradObj", "on", "TolFun", 1e-12));
%! assert (x, ones (3, 1), 1e-4);

%!test
%! [y, back] = cpgpu.vjp (@(a, b) struct ("p", a .* b, "q", {{a + 1, "text"}}), [1 2], [3 4]);
%! assert (y, struct ("p", [3 8], "q", {{[2 3], "text"}}));
%! for k = 1:2
%!   [da, db] = back (struct ("q", {{[1 1], []}}, "p", [k 0]));
%!   assert ({da, db}, {[3*k+1, 1], [k 0]});
%! endfor
%! fail ("back (struct ('p', [1; 2], 'q', []))", "the gradient of a 1x2 array cannot be 2x1");
%! fail ("back (struct ('p', [1 2]))", 'lacks the field "q"');
%!test
%! [~, back] = cpgpu.vjp (@(x) x .^ 2, [1 2]);
%! assert (cpgpu.grad (@(dy) sumsq (back (dy))) ([1 1]), [8 32]);

%!test
%! A = [1 2; 3 4; 5 6];
%! [dA, dx] = cpgpu.jacobian (@mtimes, [1 2]) (A, gpuarray ([7; 8]));
%! assert (! isgpuarray (dA) && isgpuarray (dx));
%! assert ({dA, gather(dx)}, {kron([7 8], eye (3)), A});
%!assert (cpgpu.jacobian (@(z) z .^ 2) ([1+2i, 3]), full (diag ([2+4i, 6])))
%!assert (cpgpu.jacobian (@(x) exp (1i * x)) (2), 1i * exp (2i), eps)
%!assert (cpgpu.jacobian (@(p) p.a * p.b{1}) (struct ("a", [1; 2], "b", {{3}})),
%!        struct ("a", 3 * full (eye (2)), "b", {{[1; 2]}}))
%!assert (size (cpgpu.jacobian (@(x) x([])) ([1 2])), [0 2])
%!assert (gather (cpgpu.jacobian (@(a) a .* a) (cp.asarray ([1 2]))), [2 0; 0 4])

## Higher derivatives, and one gradient inside another.
%!assert (cpgpu.grad (cpgpu.grad (cpgpu.grad (@sin))) (1), -cos (1), eps)
%!assert (cpgpu.jacobian (cpgpu.grad (@(x) sum (x .^ 3) + x(1) * x(2))) ([1; 2]), [6 1; 1 12])
%!assert (cpgpu.grad (@(x) x * cpgpu.grad (@(y) x + y) (x)) (5), 1)
%!assert (cpgpu.grad (@(x) x * cpgpu.grad (@(y) x * y) (2)) (5), 10)
%!assert (cpgpu.grad (@(x) x * gather (cpgpu.grad (@(y) y ^ 2) (gpuarray (2)))) (5), 4)

## An open tape gives gradients by any traced array, several times, and traced on request.
%!test
%! tape = __cpgpu_tape__ ("open");
%! x = __cpgpu_tape__ ("watch", tape, 4);
%! square = x .^ 2;
%! root = sqrt (square);
%! y = square .* root;
%! assert (cellfun (@gather, __cpgpu_tape__ ("gradient", tape, y, [], {x, square, root}, "keep")),
%!         [48 6 16]);
%! slope = __cpgpu_tape__ ("gradient", tape, y, [], x, "trace");
%! assert (gather (__cpgpu_tape__ ("gradient", tape, slope, [], x, "last")), 24);
%! fail ('__cpgpu_tape__ ("gradient", tape, y, [], x, "keep")', "the tape is spent");
%! clear tape;
%! assert (gather (y), 64);

%!error <cpgpu.grad: F must be a function handle> cpgpu.grad (1)
%!error <WHICH must list the positions of different> cpgpu.grad (@sin, [1 1])
%!error <WHICH must list> cpgpu.jacobian (@sin, 0)
%!error <argument 2 is to be differentiated, but there are 1> cpgpu.grad (@sin, 2) (1)
%!error <argument 1 holds no floating-point array> cpgpu.grad (@sum) (int8 (1))
%!error <must give a real floating scalar, not a 1x2 double> cpgpu.grad (@sin) ([1 2])
%!error <not a 1x1 complex double> cpgpu.grad (@(x) 1i * x) (1)
%!error <not a 0x0 double> cpgpu.grad (@(x) []) (1)
%!error <not a 1x1 logical> cpgpu.grad (@(x) x > 0) (1)
%!error <there are 1 gradients, not 2> [a, b] = cpgpu.grad (@sin) (1)
