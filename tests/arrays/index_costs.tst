## What a subscript is spared: checks of indices that are provably in range, work on a mask or an
## index that was used before, and copies of a value that is written back where it came from.

%!function x = repeated (body, x, i)
%!  for k = 1:3
%!    eval ([body ";"]);
%!  endfor
%!endfunction

## The loop gives the host's result.  Gives what its three steps cost once they have run before.
%!function counts = check (body, x, i = 1)
%!  [g, j] = deal (gpuarray (x), gpuarray (i));
%!  assert (gather (repeated (body, g, j)), repeated (body, x, i));
%!  counts = counted (@repeated, body, g, j);
%!  counts.waits--;
%!endfunction

%!shared x
%! x = mod ((1:3000)' .^ 2, 101) / 100;

%!test
%! odd = [NaN; Inf; -Inf; 1e300; -0.5; x];
%! for index = {"min (max (round (i * 3000) + k, 1), 3000)", "max (1, min (3000, fix (single (i) * 9)))", ...
%!              "min (max (int32 (i * 99), 1), 50)", "mod (min (max (ceil (i * 99), -99), 99), 7) + 1", ...
%!              "merge (i > 0.5, 3, min (max (2 * floor (i * 9), 1), 9))"}
%!   counts = check (["x = x(" index{1} ")(1:3000)"], x, odd);
%!   assert (counts.waits == 0 || ! fusion_is_on ());
%! endfor
%!test
%! for index = {@(i) min(max(i, 1), 3), @(i) min(max(round(i), 0), 3), @(i) min(max(round(i), 1), 4), ...
%!              @(i) min(max(round(i), 1.5), 3), @(i) max(round(i), 1), @(i) min(max(round(i), NaN), 3), ...
%!              @(i) mod(round(i), 3) + 1, @(i) min(int8(i), 3), @(i) min(max(round(i), 1), 3) / 2}
%!   assert_as_host (@(v, i) v(index{1} (i)), {{1:3, [2.5 0 9 NaN Inf]}}, "types", "double");
%! endfor

%!test
%! counts = check ("m = x > 0.5; x(m) = x(m) + i(m)", x, x / 9);
%! assert (counts.waits <= 3 && counts.launches <= 13 || ! fusion_is_on ());
%! assert (check ("x(i) = 2 * x(i)", x, x > 0.5).waits, 0);
%! check ("x(i,:) = x(i,:) + 1", [x, x], x > 0.5);
%! check ("t = x(i) + 1; u = 2 * t; x(i) = u; x(1:numel (t)) += t - u", x, x > 0.5);
%! check ("t = x(i); u = sum (t); x(i) = t + 1; x += u", round (9 * x), x > 0.5);
%! check ("x(i) = flipud (x(i))", x, x > 0.5);
%! check ("x(i) = x(flipud (i)) + 1", x, x > 0.5);
%! check ("x(i) = sqrt (x(i) - 0.75); x = real (x)", x, x > 0.5);
%! check ("x(i) = x(i) + 1; i(k) = ! i(k)", x, x > 0.5);

%!test
%! A = reshape (x, 60, 50);
%! for body = {"x(k,3) += x(k,2) / 9", "x(:,k+1) = x(:,k+1) - 2 * x(:,k)", "x(k,:) *= 3"}
%!   assert (check (body{1}, A).launches <= 4 || ! fusion_is_on ());
%! endfor
%! for body = {"x(2:9) = x(1:8) + 1", "x(1:9,1:9) = x(1:9,1:9)' + 1", "x(9:-1:1,1) = x(1:9,1) + 1", ...
%!             "x(1:9,1) = x(5,1) + x(1:9,2)", "t = x(k,1); x(k,1) = x(k,2); x(k,2) = t", ...
%!             "t = x(:,1); x(:,1) = t + 1; x(:,2) = t", "t = x + 1; x(k) = t(k); x(9) = t(k)"}
%!   check (body{1}, A);
%! endfor

## Repeats are settled by a table of the axis, by winners from such a table, or by a sort.
%!test
%! for lengths = [3000, 3000; 3000, 300; 90000, 300]'
%!   i = 1 + mod ((1:lengths(2))' .^ 2, 211);
%!   long = (1:lengths(1))';
%!   counts = check ("x(i) = x(1:numel (i)) + 1", long, i);
%!   assert (counts.waits == 0 && counts.launches <= 13 || ! fusion_is_on ());
%!   check ("x(i) = x(i) + i; i(k) = 7", long, i);
%!   check ("x(i,:) = x(i,:) + 1; y = x(1:400); y(i) = i; x(1:400) = y", [long, -long], i);
%! endfor

## What is kept goes with its source, and when memory is short.
%!test
%! in_use = @() getfield (cpgpu.stats (), "bytes_in_use");
%! [g, m] = deal (gpuarray (x), gpuarray (x > 0.5));
%! wait (gpuDevice ());
%! before = in_use ();
%! gather (g(m));
%! assert (in_use () > before);
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! setenv ("CPGPU_MEMORY_LIMIT", num2str (before + sizeof (x) + 100));
%! assert (gather (g + 1), x + 1);
%! clear restore;
%! assert (in_use () <= before);
%! gather (g(m));
%! clear m;
%! assert (in_use () < before);

## Most rows of a large matrix are picked in rising order.
%!test
%! A = single (1:33001)' + 40000 * (0:32);
%! i = 1 + mod ((1:510000)' .^ 2, 33001);
%! [g, j] = deal (gpuarray (A), gpuarray (i));
%! assert (isequal (gather (g(j,:)), A(i,:)));
%! assert (isequal (gather (cp.take (cp.asarray (g), cp.ravel (cp.astype (j - 1, "int64")), 0)), gather (g(j,:))));
%! assert (counted (@() g(j,:)).launches == 1 || ! fusion_is_on ());
