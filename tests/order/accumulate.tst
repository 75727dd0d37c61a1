## accumarray and accumdim.

%!shared subs, vals
%! subs = [1; 4; 1; 6; 4; 1; 1];
%! vals = [3; -2; 0; 5; 7; 1; 8];

%!test
%! cases = {{subs, vals}, {subs, 1}, {subs, 0.1}, {subs, vals', [2 4]}, {subs, vals, [1 7], [], -1}, ...
%!          {[subs, flipud(subs)], vals}, {[subs, subs, subs], 2, [6 7 6]}, {[1 3], 4}, {[], []}, ...
%!          {zeros(0, 1), 1, [2 1]}};
%! assert_as_host (@accumarray, cases, "device", 1:2, "convert", 2);
%! assert_as_host (@accumarray, cases(1:6), "device", 1:2, "types", {"double", "uint8"}, "each", true);
%!test
%! for func = {@max, @min, @prod, @mean, @median, @numel, @length, @any, @all, @nnz, @sumsq, ...
%!             @(x) max(x), @(v) sum(v)}
%!   for fill = {[], NaN, 7}
%!     assert_as_host (@(s, v) accumarray (s, v, [], func{1}, fill{1}),
%!                     {{subs, vals}, {subs, abs(vals)}, {subs, [NaN; vals(2:end)]}}, "convert", 2,
%!                     "types", {"double", "single", "int8", "logical"});
%!   endfor
%! endfor
%!test
%! for func = {@var, @std, @mean, @prod}
%!   assert_as_host (@(s, v) accumarray (s, v, [], func{1}), {{subs, vals}}, "convert", 2,
%!                   "types", "float", "ulps", 4);
%! endfor
%!test  # a group of one has no spread, unless it is not finite
%! for func = {@var, @std}
%!   assert_as_host (@(s, v) accumarray (s, v, [], func{1}), {{(1:4)', [NaN; 2; Inf; 0]}},
%!                   "types", "double");
%! endfor
%!test
%! for func = {@sum, @max, @min}
%!   assert_as_host (@(i, j, v) accumarray ({i, j}, v, [], func{1}), {{subs, flipud(subs), vals}},
%!                   "types", "double", "each", true);
%! endfor

%!test assert_as_host (@(s) accumarray (s, 1), {1 + mod((1:50000)' .^ 2, 7), 1 + mod((1:50000)' .^ 2, 9973)},
%!                     "types", "double")

## Large groups go through a tree of totals.
%!test
%! k = (1:90001)';
%! for func = {@sum, @max, @min}
%!   assert_as_host (@(s, v) accumarray (s, v, [], func{1}),
%!                   {{1 + mod(k .^ 2, 7) + 9 * (k == 5), mod(k * 7919, 10007) - 5000}}, "types", "double");
%! endfor

%!test
%! assert_as_host (@accumarray, {{[0; 1], 1}, {[1.5; 1], 1}, {[NaN; 1], 1}, {subs, 1:2}, {subs, 1, [2 1]}, ...
%!                               {subs, 1, 6}, {[subs, subs], 1, [6 5]}, {subs, 1, [], "sum"}, {subs}},
%!                 "types", "double", "device", 1);
%!test
%! mode = cpgpu.fallback ();
%! restore = onCleanup (@() cpgpu.fallback (mode));
%! cpgpu.fallback ("allow");
%! before = getfield (cpgpu.stats (), "fallbacks");
%! assert (gather (accumarray (gpuarray (subs), vals, [], @(x) x(end))), [8; 0; 0; 7; 0; 5]);
%! assert (getfield (cpgpu.stats (), "fallbacks"), before + 1);

%!test
%! x = reshape (mod ((1:42) * 5, 11) - 3, 3, 7, 2);
%! assert_as_host (@accumdim, {{[1 3 1], x}, {subs, x, 2}, {subs, x, 2, 8, [], 5},   ...
%!                             {subs, x}, {subs, x, 2, 3}, {-subs, x, 2}}, "device", 1:2, "convert", 2);
%! for func = {@max, @min, @mean, @prod, @any}
%!   assert_as_host (@(s, v) accumdim (s, v, 2, 0, func{1}, -1), {{subs, x}}, "convert", 2,
%!                   "types", {"double", "single", "int8"}, "each", true);
%! endfor
%! assert_as_host (@(s, v) accumdim (s, v, 2), {{1 + (1:2000 > 90), reshape(1:12000, 3, 2000, 2)}},
%!                 "types", "double");

## Sums by tables of few groups, and by sorting for many.
%!test
%! for groups = [1, 7, 4096, 5000]
%!   subs = 1 + mod ((1:30001)' .^ 2, groups);
%!   assert_as_host (@(v) accumarray (subs, v, [groups, 1]), {mod((1:30001)', 13) - 5},
%!                   "types", {"double", "single"});
%! endfor

## Plain sums take a shorter way, which must refuse what the host refuses.
%!test
%! for sz = {{}, {[]}, {[5 1]}, {[2 1]}, {[1 5]}, {[3.5 1]}}
%!   assert_as_host (@(i, v) accumarray (i, v, sz{1}{:}), {{[3; 1; 3], [1; 2; 4]}, {[3; 0; 3], [1; 2; 4]}},
%!                   "types", "float", "convert", 2);
%! endfor

%!shared subs, vals
%! subs = [1; 4; 1; 6; 4; 1; 1];
%! vals = [3; -2; 0; 5; 7; 1; 8];

## Ordinary calls are one command.  The rest take the method's longer way, or the host's error.
%!test
%! two = [subs, flipud(subs)];
%! cases = {{subs, vals'}, {two, vals}, {two, vals, [6 8]}, {two, vals, [8 5]}, {two, 1, [6 6 1]}, ...
%!          {[two, subs], 1}, {subs, vals, [3 2]}, {subs, vals, [6 Inf]}, {two - 1, vals, [6 6]}, ...
%!          {subs + 0.5, vals, [9 1]}, {subs', vals}, {3, 2}};
%! for func = {@sum, @max, @min, @mean}
%!   call = @(s, v, sz = []) accumarray (s, v, sz, func{1});
%!   assert_as_host (call, cases, "types", {"double", "single"}, "device", 1, "convert", 2);
%!   assert_as_host (@(i, j, v, sz) call ({i, j}, v, sz),
%!                   {{subs, int8(subs'), vals, []}, {subs, subs, vals, [6 5]}, {subs, 1:2, vals, []}},
%!                   "types", "double", "device", 1:3, "convert", 3);
%! endfor
%!test
%! for func = {[], @max, @min, @mean, @numel}
%!   for rest = {{0, false}, {-Inf}, {single(2)}, {[1 2]}}
%!     assert_as_host (@(s, v) accumarray (s, v, [], func{1}, rest{1}{:}), {{subs, vals}, {subs, 3}},
%!                     "types", {"double", "single", "int8"}, "convert", 2,
%!                     "fallback_since", merge (isscalar (rest{1}{1}), Inf, 7), "result", "any");
%!   endfor
%! endfor
%!test  # sparse results
%! two = [subs, flipud(subs)];
%! cases = {{two, vals, []}, {two, 2, [6 8]}, {subs, vals', [1 7]}, {subs, -vals, []}, {two, vals, [8 5]}, ...
%!          {two - 1, vals, []}, {[two, subs], vals, []}, {subs, vals, 6}};
%! for func = {[], @max, @mean, @any}
%!   call = @(s, v, sz) accumarray (s, v, sz, func{1}, 0, true);
%!   assert_as_host (call, cases, "types", {"single", "int8"}, "device", 1:2, "convert", 2);
%! endfor
%! assert_as_host (@(i, j) accumarray ({i, j}, 1i * vals, [], [], [], true), {{subs, subs'}}, "types", "keep");
%! assert_as_host (@(s) accumarray (s, vals, [], [], 1, true), {subs}, "types", "keep");
%!testif ; fusion_is_on ()
%! [i, v] = deal (gpuarray (subs), gpuarray (vals));
%! assert (counted (@accumarray, i, v).waits, 2);
%! for call = {{v}, {1, [9 1]}, {v, [], @max}, {v, [], @mean, NaN}}
%!   assert (counted (@accumarray, i, call{1}{:}).waits, 1);
%! endfor
%! i(2) = 8;
%! assert (size (accumarray (i, v)), [8 1]);
%! i(2) = 0;
%! fail ("accumarray (i, v)", "index \\(0\\): out of bound; value 0|positive integers");

## Long extrema are found by keys.
%!test
%! k = (1:20011)';
%! s = 1 + mod (k .^ 2, 5003);
%! v = mod (k * 7919, 251) - 125;
%! odd = merge (s == 2, NaN, merge (mod (k, 7) == 0, Inf * (v + 0.5), v / 3));
%! for func = {@max, @min}
%!   call = @(s, v) accumarray (s, v, [], func{1});
%!   assert_as_host (call, {{s, v}, {s, abs(v)}}, "convert", 2, "types",
%!                   {"single", "int8", "uint32", "logical"});
%!   assert_as_host (call, {{s, odd}, {int32(s), odd}}, "convert", 2, "types", {"double", "single"});
%! endfor
%! assert_as_host (@accumarray, {{1 + mod(s, 9), v + 2i * s}, {s, complex(v, 0)}}, "types", "keep");

## Long sums in many groups are exact, and rounded once.  The cpu back end sums only a real vector in
## the host's order.  The third term of each group cancels the first.
%!function check_sums (terms, expected)
%!  groups = repmat ((1:rows (terms))', columns (terms), 1);
%!  v = gpuarray (terms(:));
%!  sums = gather (accumarray (groups, complex (v, -v)));
%!  assert ([real(sums), imag(sums)], [expected, -expected]);
%!  if (strcmp (cpgpu.backend (), "cuda"))
%!    assert (gather (accumarray (groups, v)), expected);
%!  endif
%!endfunction
%!test
%! k = (1:6001)';
%! for type = {"double", "single"}
%!   a = cast (sin (k) + 2 * sign (sin (k)), type{1});
%!   b = cast (cos (k) .* 2 .^ -mod (k, 30), type{1});
%!   for scale = {1, realmin(type{1}), realmax(type{1}) / 4, 2 .^ (mod (k * 37, 200) - 100)}
%!     [x, y] = deal (a .* scale{1}, b .* scale{1});
%!     check_sums ([x, y, -x], y);
%!     check_sums ([x, y, 0 * x], x + y);
%!   endfor
%!   ## Ties, carries out of the middle word, overflow, and what is not finite.
%!   half = eps (a) / 2;
%!   check_sums ([a, half, 0 * a], a + half);
%!   check_sums ([a, half, half / 2^40], a + 2 * half);
%!   check_sums (repmat (a(1:4100), 1, 64), 64 * a(1:4100));
%!   check_sums ([repmat([a, -b, b], 1, 4), b, repmat(-a, 1, 4)], b);
%!   top = realmax (type{1});
%!   odd = [Inf 1 2; -Inf 1 -Inf; Inf -Inf 0; NaN 1 Inf; top top 1; -0 -0 -0; 1 -1 0];
%!   check_sums ([odd; a, b, -a], [Inf; -Inf; NaN; NaN; Inf; 0; 0; b]);
%! endfor
%! v = gpuarray (complex ([NA(6001, 1); k; k], 1));
%! assert (gather (isna (real (accumarray ([k; k; k], v)))), true (6001, 1));
