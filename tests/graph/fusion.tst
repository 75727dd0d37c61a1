## What shares a kernel, what is stored, and when a loop is cut.

%!function change = counted (work)
%!  wait (gpuDevice ());
%!  before = cpgpu.stats ();
%!  work ();
%!  after = cpgpu.stats ();
%!  for name = {"launches", "compiles", "bytes_uploaded", "bytes_downloaded"}
%!    change.(name{1}) = after.(name{1}) - before.(name{1});
%!  endfor
%!endfunction

%!function x = read_each_step (x)
%!  for k = 1:1000
%!    x = 0.5 * x + k;
%!    total = gather (sum (x + 1));
%!  endfor
%!  x = gather (x);
%!endfunction

%!function x = oscillate (x, v, steps)
%!  for k = 1:steps
%!    v = v + 1e-3 * (2 * (1 - x .* x) .* v - x);
%!    x += 1e-3 * v;
%!  endfor
%!  x = gather (x);
%!endfunction

%!function u = smooth (u, steps)
%!  for k = 1:steps
%!    u(2:end-1,2:end-1) = (u(1:end-2,2:end-1) + u(3:end,2:end-1) + u(2:end-1,3:end)) / 3;
%!  endfor
%!  u = gather (u);
%!endfunction

%!function r = pair_sums (x, y)
%!  dx = x' - x;
%!  dy = y' - y;
%!  w = 1 ./ sqrt (dx .^ 2 + dy .^ 2 + 1);
%!  a = sum (dx .* w, 2);
%!  b = sum (dy .* w, 2);
%!  r = [gather(a), gather(b)];
%!endfunction

%!function r = complex_late (x)
%!  y = sqrt (x);
%!  square = y .* y;
%!  order = square < -2;
%!  first = y(1);
%!  r = {gather(first), gather(order), gather(max (square, 1)), gather(sum (y)), gather(y)};
%!endfunction

%!testif ; fusion_is_on ()
%! x = gpuarray (linspace (0, 1, 1e5));
%! change = counted (@() gather (sum (exp (-x .* x) + 2 * x)));
%! assert ([change.launches, change.bytes_uploaded, change.bytes_downloaded], [1, 0, 8]);

## Nothing runs until a value is read.
%!testif ; fusion_is_on ()
%! x = gpuarray (magic (6));
%! assert (counted (@() size (sum (abs (x(2:end,:)' + (1:5)), 2) > 3)).launches, 0);

%!test
%! x = linspace (0, 1, 300);
%! assert (counted (@() read_each_step (gpuarray (x))).compiles <= 6);
%! assert (read_each_step (gpuarray (x)), read_each_step (x));

## A loop that starts from an array with no storage settles too.
%!test
%! assert (counted (@() read_each_step (zeros (1, 1e4, "gpuArray"))).compiles <= 6);

## A loop that never reads is cut, at the same places each time round.
%!testif ; fusion_is_on ()
%! x = linspace (0, 1, 50);
%! change = with_loops ("0", @counted, @() oscillate (gpuarray (x), gpuarray (1 - x), 700));
%! assert (change.compiles <= 4 && change.launches > 20 && change.launches < 140);

%!test
%! x = linspace (0, 1, 50);
%! assert (oscillate (gpuarray (x), gpuarray (1 - x), 100), oscillate (x, 1 - x, 100));

%!testif ; fusion_is_on ()
%! change = with_loops ("0", @counted, @() smooth (gpuarray (magic (12)), 100));
%! assert (change.launches == 100 && change.compiles <= 2);

%!assert (smooth (gpuarray (magic (12)), 30), smooth (magic (12), 30))

## Sibling reductions share a pass, and the pairs are never stored.
%!testif ; fusion_is_on ()
%! x = gpuarray (linspace (0, 1, 600)');
%! y = gpuarray (linspace (0, 2, 600)' .^ 2);
%! assert (counted (@() pair_sums (x, y)).launches, 1);
%! setenv ("CPGPU_MEMORY_LIMIT", num2str (cpgpu.stats ().bytes_in_use + 1e6));
%! unwind_protect
%!   r = pair_sums (x, y);
%! unwind_protect_cleanup
%!   unsetenv ("CPGPU_MEMORY_LIMIT");
%! end_unwind_protect
%! assert (r, pair_sums (gather (x), gather (y)), 1e-11);

## A large broadcast that a variable holds is stored only when it is needed a second time.
%!testif ; fusion_is_on ()
%! x = gpuarray (linspace (0, 1, 300)');
%! d = x' - x;
%! wait (gpuDevice ());
%! before = cpgpu.stats ().bytes_in_use;
%! assert (gather (max (d(:))), 1);
%! assert (cpgpu.stats ().bytes_in_use, before);
%! assert (gather (min (d(:))), -1);
%! assert (cpgpu.stats ().bytes_in_use, before + 8 * 300 ^ 2);

## Fused and unfused reductions add in the same order.
%!test
%! x = gpuarray (sin (reshape (1:120000, 300, 400)));
%! fused = @() cellfun (@gather, {sum(exp (x)), sum(exp (x), 2), sum(exp (x')(:))}, "UniformOutput", 0);
%! stored = gpuarray (gather (exp (x)));
%! apart = {gather(sum (stored)), gather(sum (stored, 2)), gather(sum (gpuarray (gather (stored'))(:)))};
%! assert (fused (), apart);
%! assert (fused (), apart);

## Work recorded while a root was taken to be real is typed again.
%!assert (complex_late (gpuarray ([4, -9, 16])), complex_late ([4, -9, 16]))
%!assert (complex_late (gpuarray ([4, 9, 16])), complex_late ([4, 9, 16]))

%!test
%! x = gpuarray ([1, -4]);
%! y = sqrt (x);
%! later = abs (y + 1) > 2;
%! assert (iscomplex (y));
%! assert (gather (later), [false, true]);
%! assert (gather ((sqrt (x) < -1)(1)), (sqrt ([1, -4]) < -1)(1));

## One expression past the hard cap, with more arguments than a kernel's parameter holds.
%!test
%! terms = arrayfun (@(k) sprintf ("%d * x(%d:%d)", k, k, k + 4), 1:300, "UniformOutput", false);
%! f = str2func (["@(x) " strjoin(terms, " + ")]);
%! assert (gather (f (gpuarray (mod (1:310, 7)))), f (mod (1:310, 7)));

## Large transposed operands are read in tiles, whole or ragged.
%!test
%! for dims = {[300, 257], [3, 30000], [30000, 3], [9, 8000]}
%!   x = reshape (1:prod (dims{1}), dims{1});
%!   assert (gather (gpuarray (x).' + 1), x.' + 1);
%!   assert (gather (exp (-gpuarray (single (x)).') > 0), exp (-single (x).') > 0);
%! endfor
%! x = reshape (1:(33 * 41 * 7 * 9), 33, 41, 7, 9);
%! for order = {[3, 2, 1, 4], [2, 3, 4, 1], [4, 1, 2, 3], [2, 1, 4, 3]}
%!   assert (gather (-permute (gpuarray (x), order{1})), -permute (x, order{1}));
%! endfor

## On a GPU the first run of small work is interpreted. It gives the bits of the compiled kernel.
%!test
%! setting = getenv ("CPGPU_INTERPRET");
%! restore = onCleanup (@() setenv ("CPGPU_INTERPRET", setting));
%! x = gpuarray (sin (reshape (1:12000, 3000, 4)) * 9);
%! work = @() nthargout (1:6, @gather, sum (tanh (x(:)) .* x(:)), max (cos (x) ./ x, [], 2),
%!                       nthargout (2, @min, exp (x)), prod (single (x(1:40,:)) .^ 0.25i),
%!                       erfc (x') + atan2 (x', 2), sum (log (x(1:2:end,:))));
%! setenv ("CPGPU_INTERPRET", "1");
%! interpreted = work ();
%! setenv ("CPGPU_INTERPRET", "0");
%! assert (work (), interpreted);

## A held array is first met by the second of two sibling reductions.
%!test
%! x = gpuarray (magic (4)) + 1;
%! y = 2 * x;
%! sums = {sum(x), sum(y)};
%! assert (gather (sums{1} - sums{2}), -sum (magic (4) + 1));
