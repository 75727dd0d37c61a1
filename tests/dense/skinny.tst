## Products with short sums, or with few rows or columns, fuse. Whole numbers make every order of
## adding exact.

%!function x = whole (m, n)
%!  x = reshape (mod ((1:m*n) * 37 + floor ((1:m*n) / 7), 11) - 5, m, n);
%!endfunction

%!function y = kept (a, b)
%!  h = cumsum (a, 2) / 2;
%!  y = {h * (b - sum (b)), h};
%!  wait (gpuDevice ());
%!endfunction

%!function x = overwritten (x, b)
%!  x = cumsum (x, 2);
%!  x = x + x * b;
%!  x(:,1) = x * b(:,1);
%!endfunction

%!test  # short sums
%! factors = {{whole(20000, 3), whole(3, 5)}, {whole(3, 3), whole(3, 30000)}, ...
%!            {whole(300, 8), whole(8, 301)}, {whole(70000, 2), whole(2, 1)}, ...
%!            {whole(1, 3), whole(3, 70000)}, {whole(257, 16), whole(16, 300)}};
%! assert_as_host (@mtimes, factors, "types", {"double", "single"});

%!test  # and their neighbours
%! factors = {{whole(20000, 3), whole(3, 5)}, {whole(300, 3), whole(3, 300)}};
%! for f = {@(a, b) (a * b) .* (a(:,1) + b(1,:)), @(a, b) min(a * b + 1, [], 2), ...
%!          @(a, b) sum(a * b), @(a, b) (a * b)', @(a, b) (a * b)(end:-3:2,[3 1]), ...
%!          @(a, b) (a + 1) * (2 * b), @(a, b) (b + 1)' * a', @(a, b) flipud(a)(:,1:2) * b(2:3,:), ...
%!          @(a, b) (a + 1)(:,2:3) * ones(2, columns (b)), @(a, b) sqrt(a * b)}
%!   assert_as_host (f{1}, factors, "types", "double", "ulps", 1);
%! endfor
%! assert_as_host (@overwritten, {{whole(30000, 3), whole(3, 3)}}, "types", "double");

%!test  # few columns or rows, with each orientation of the large factor
%! for f = {@mtimes, @(a, b) b' * a', @(a, b) (a' + 1)' * b, @(a, b) b' * (a' + 1), @kept}
%!   assert_as_host (f{1}, {{whole(4100, 257), whole(257, 3)}, {whole(5, 220001), whole(220001, 3)}},
%!                   "types", "double");
%! endfor
%! assert_as_host (@(a, b) {a * b, (a' + 1)' * b}, {{whole(1100, 1000), whole(1000, 15)}},
%!                 "types", "single");

%!test  # many totals, across a matrix and down it
%! assert_as_host (@(a, b, c) {(a + 1) * b, a' * c}, {{whole(4099, 257), whole(257, 10), whole(4099, 6)}},
%!                 "types", "single");

%!test  # long sums in slices, with and without a short one at the end
%! for n = [65536, 66001]
%!   assert_as_host (@(a, b) {a' * b + 1, a(:,2:end)' * (b')'}, {{whole(n, 66), whole(n, 130)}},
%!                   "types", "single");
%! endfor

%!test  # an infinity meets a zero, and a real factor turns out complex
%! a = whole (30000, 36);
%! a(5,1:2) = [Inf NaN];
%! a(6,2) = -Inf;
%! b = whole (36, 3);
%! assert_as_host (@(a, b) {a * b, a(:,1:3) * b(1:3,:)}, {{a, b}}, "types", "double");
%! assert_as_host (@(a, b) {sqrt(a) * b, sqrt(a(:,1:3)) * b(1:3,:)},
%!                 {{whole(30000, 36) .^ 2 .* sign(whole (30000, 36)), b}}, "types", "double");

%!testif ; fusion_is_on ()
%! [h, w, g] = deal (gpuarray (whole (4096, 256)), gpuarray (whole (256, 3)), gpuarray (whole (4096, 3)));
%! assert (counted (@() tanh (h) * w).launches, 1);
%! assert (counted (@() (h + 1)' * g).launches, 1);
%! assert (counted (@() (g * w') .* (1 - h .^ 2)).launches, 1);
%! assert (counted (@() min (g * w' + h, [], 2)).launches, 1);
