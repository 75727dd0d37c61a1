## Roots and logarithms of matrices, their 2-norms, block diagonals, and updates of Cholesky factors.

%!function x = varied (varargin)
%!  k = reshape (1:prod ([varargin{:}]), varargin{:});
%!  x = sin (k .^ 2) + 1i * cos (k .^ 2 / 3);
%!endfunction

%!function x = with_values (values)
%!  [q, ~] = qr (real (varied (numel (values), numel (values))));
%!  x = (q .* values) * q';
%!  x = (x + x') / 2;
%!endfunction

%!function as_host (f, inputs, varargin)
%!  for convert = {@double, @single}
%!    assert_as_host (f, cellfun (convert{1}, inputs, "UniformOutput", false), "types", "keep",
%!                    "norm", 256, varargin{:});
%!  endfor
%!endfunction

%!function id = warning_of (f, varargin)
%!  lastwarn ("", "");
%!  evalc ("f (varargin{:});");
%!  [~, id] = lastwarn ();
%!endfunction

%!function falls_back (f, inputs)
%!  mode = cpgpu.fallback ("allow");
%!  restore = onCleanup (@() cpgpu.fallback (mode));
%!  for a = inputs
%!    evalc ("[counts, got] = counted (f, gpuarray (a{1})); want = f (a{1});");
%!    assert (counts.fallbacks, 1);
%!    assert (gather (got), want);
%!    assert (warning_of (f, gpuarray (a{1})), warning_of (f, a{1}));
%!  endfor
%!endfunction

%!shared z, x, regular
%! z = varied (9, 9);
%! x = real (z);
%! regular = {with_values(1:9), z * z' + eye(9), x + 3 * eye(9), z + 4i * eye(9), triu(x) + 2 * eye(9), ...
%!            tril(z) + 2 * eye(9), [2 1 0; 0 2 1; 0 0 2], 1e-9 * (z + 4 * eye(9)), ...
%!            1e12 * (x + 3 * eye(9)), full(diag ([4 -1 9])), 3, -2};

%!test as_host (@sqrtm, [regular, {with_values([-3 -1 2 5]), [-1 1; 0 4], [-1 0; 1 -4], [-1 -2; 2 -1]}])
%!test as_host (@logm, regular)
%!test
%! warning ("off", "Octave:logm:non-principal", "local");
%! negative = {with_values([-3 -1 2 5]), [1 2; 3 4], [-1 1; 0 -1], blkdiag([-1 -2; 2 -1], [1 2; 3 4])};
%! as_host (@logm, negative);
%! warning ("on", "Octave:logm:non-principal", "local");
%! for a = [negative, regular, {[-1 -2; 2 -1]}]
%!   assert (warning_of (@logm, gpuarray (a{1})), warning_of (@logm, a{1}));
%! endfor
%!test
%! for f = {@sqrtm, @logm}
%!   assert_as_host (f{1}, {[], ones(2, 3), ones(2, 2, 2), 4 * eye(3)}, "types", "double", "ulps", 2);
%! endfor
%! assert_as_host (@sqrtm, {[5 1; 2 7]}, "types", {"int32", "uint8"}, "norm", 16);
%!test
%! [s, residual, condition] = sqrtm (gpuarray (x + 3 * eye (9)));
%! assert (gather ([residual < 1e-14, condition]), [1, -1]);
%! assert (gather (nthargout (2, @logm, gpuarray (with_values (1:3)))), 0);

## An ill-conditioned matrix keeps the residual of the Schur method.
%!test
%! cpgpu.fallback ("error");
%! a = with_values (logspace (0, -5, 70)) * (eye (70) + real (varied (70, 70)) / 100);
%! assert (norm (gather (sqrtm (gpuarray (a))) ^ 2 - a, 1) < 4 * norm (sqrtm (a) ^ 2 - a, 1));
%! assert (gather (logm (gpuarray (a))), logm (a), 1e-10);

## Rounding decides these, so only the host has its answer.
%!test falls_back (@sqrtm, {[0 1; 0 0], ones(3), [1 2; 3 4], z + z', [1 NaN; 2 3]})
%!test falls_back (@logm, {[1 2; 1 2], ones(3), z + z'})

## Small matrices are the host's work, which is no fallback.
%!test
%! setenv ("CPGPU_HOST_WORK", "1");
%! restore = onCleanup (@() setenv ("CPGPU_HOST_WORK", "0"));
%! assert_as_host (@sqrtm, {[1 2; 3 4], ones(3)}, "types", "float");
%! assert_as_host (@logm, {[4 1; 2 3]}, "types", "float", "outputs", 2);
%! assert_as_host (@cholupdate, {{[2 1; 0 3], [1; 1], "-"}}, "types", "float", "outputs", 2, "each", true);
%! assert_as_host (@mldivide, {{x, z(:, 1)}, {z, x}, {x, single(x)}}, "types", "keep");
%! a = gpuarray (x);
%! assert (counted (@mldivide, a, a(:, 1)).waits, 2);

%!test
%! a = with_values (1:70);
%! for f = {@sqrtm, @logm, @(a) cholupdate (chol (a), a(:, 1))}
%!   [counts, got] = automatically (2048, @counted, f{1}, a);
%!   assert (counts.launches > 0 && counts.bytes_downloaded < 1000 && ! isgpuarray (got));
%!   assert (gather (got), f{1} (a), 1e-12);
%! endfor

## Very tall matrices keep LAPACK's signs and residuals: well and ill conditioned, of low rank, and
## with zeros at the top.
%!test
%! [m, n] = deal (32768, 24);
%! tall = varied (m, n);
%! graded = real (tall) * with_values (logspace (0, -6, n));
%! for a = {tall, single(real (tall) + 1), graded, single(graded), real(tall(:, [1:n-1, 1])), ...
%!          double(mod ((1:m)', n) == [3:n-1, 0:2])}
%!   [a, g, unit] = deal (a{1}, gpuarray (a{1}), eps (class (a{1})));
%!   [q, r] = qr (g, 0);
%!   [u, s, v] = svd (g, "econ");
%!   [q, r, u, s, v] = gather (double (q), double (r), double (u), double (s), double (v));
%!   [~, want] = qr (a, 0);
%!   assert (norm (r - want, 1) < 512 * unit * norm (want, 1));
%!   assert ([norm(q' * q - eye (n), 1), norm(u' * u - eye (n), 1)] < 512 * unit);
%!   assert ([norm(q * r - a, "fro"), norm(u * s * v' - a, "fro")] < 64 * unit * norm (a, "fro"));
%! endfor

## The first singular value stands alone, is near the second, or equals it.
%!test
%! big = varied (90, 70);
%! inputs = {abs(big), big, real(big)', with_values([1 - 1e-5, 1, 1 - (1:68) / 70]), ...
%!           with_values(ones (1, 70)), zeros(70), 1e-30 * big, 1e30 * big};
%! as_host (@norm, inputs, "norm", 16);
%! assert_as_host (@norm, {1e-300 * big, 1e300 * big}, "types", "keep", "norm", 16);

%!test
%! assert_as_host (@blkdiag, {{x, 5, ones(2, 3)}, {zeros(0, 2), [1 2], zeros(1, 0)}, {[]}, {eye(2), 1:3}, ...
%!                            {1, ones(2, 2, 2)}}, "each", true);
%! assert_as_host (@blkdiag, {{single(x), z, int8(3)}, {sparse(x), z(1, :), 0}, {speye(2), sparse(2, 3)}},
%!                 "types", "keep", "each", true);
%! assert (counted (@blkdiag, gpuarray (x), gpuarray (x)).waits, 1);

%!function check_updates (cases, varargin)
%!  for convert = {@double, @single}
%!    given = cellfun (@(c) [{convert{1}(c{1})}, c(2:end)], cases, "UniformOutput", false);
%!    assert_as_host (@cholupdate, given, "types", "keep", "norm", 32, "each", true, varargin{:});
%!  endfor
%!endfunction
%!test
%! for a = {x, z}
%!   [r, u] = deal (chol (a{1}' * a{1} + eye (9)), a{1}(:, 2));
%!   check_updates ({{r, u}, {r, z(:, 1), "+"}, {r, r' * u / 5, "-"}, {2, 1}, {2, 1, "-"}}, "outputs", 2);
%!   check_updates ({{r, 9 * u, "-"}, {r .* ((1:9)' < 4), u, "-"}, {r, u'}, {r, u, "*"}});
%! endfor
%! assert (counted (@cholupdate, gpuarray (triu (x) + 2 * eye (9)), gpuarray (x(:, 1))).waits, 2);

## Without that library, Octave forms the matrix and factors it again.
%!testif HAVE_QRUPDATE
%! for a = {x, z}
%!   [r, u] = deal (chol (a{1}' * a{1} + eye (9)), a{1}(:, 2));
%!   singular = r .* ((1:9)' < 4);
%!   check_updates ({{r + tril(x, -1), u}, {r, 9 * u, "-"}, {singular, u}, {singular, u, "-"}, {0 * r, u}},
%!                  "outputs", 2);
%! endfor
%! assert_as_host (@cholupdate, {{chol(hilb (10)), x(1:10)'}}, "types", "double", "norm", 64);

## A loop's solves wait once each, whatever the turns of their structures; a wrong guess changes no bit.
%!function r = in_turn (matrices, r)
%!  for k = 1:numel (matrices)
%!    r = matrices{k} \ r;
%!  endfor
%!endfunction
%!test
%! for a = {x + 3 * eye(9), single(z + 4 * eye (9))}
%!   a = gpuarray (a{1});
%!   kinds = {a, triu(a), tril(a), a' * a};
%!   for turns = {1, 2, 4, [3 2], [1 1 4], 1:4}
%!     first = gather (in_turn (kinds(turns{1}), a));
%!     in_turn (repmat (kinds(turns{1}), 1, 8), a);
%!     [counts, again] = with_loops ("0", @counted, @in_turn, kinds(turns{1}), a);
%!     assert (counts.waits, numel (turns{1}) + 1);
%!     assert (isequal (gather (again), first));
%!   endfor
%! endfor
