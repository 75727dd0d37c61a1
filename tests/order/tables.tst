## What tables and selection spare a search or a sort: histc, lookup, ismember, unique, and the order
## statistics of a long vector.

%!shared k, x
%! k = (1:70001)';
%! x = mod (k .^ 2, 10007) / 10007;
%! x(1:7) = [NaN, Inf, -Inf, 1, -0, 0.5, 2];

%!test
%! edges = {(0:256)' / 256, (0:300) .^ 2 / 300^2, [-Inf 0 0 0.5 0.5 Inf], (0:9000) / 9000, 0.5, [0 1]};
%! for e = edges
%!   assert_as_host (@histc, {{x, e{1}}}, "types", {"double", "single"}, "outputs", 2, "device", 1);
%! endfor
%! y = x(1:69984);
%! cases = {{reshape(y, [], 27), edges{2}}, {reshape(y, 3, [], 4), edges{1}, 2}, ...
%!          {reshape(y, 729, []), edges{3}, 2}, {reshape(y, 4, []), edges{3}}, {y(1:9), edges{3}, 2}};
%! assert_as_host (@histc, cases, "types", "double", "device", 1:2);
%!test
%! cases = {{[1 2 2 5 9], [0 2.5 5 9]}, {magic(4), 0:4:16, 2}, {1:3, [1 2 3 NaN]}, {1:3, 1:4, 3}};
%! assert_as_host (@histc, cases, "types", "real", "device", 1, "outputs", 2);
%! assert_as_host (@histc, cases, "types", {"single", "int8", "int64"}, "device", 1:2, "convert", 2);
%!testif ; fusion_is_on ()
%! counts = counted (@histc, gpuarray (x), 0:0.1:1);
%! assert ([counts.waits, counts.peak_bytes < numel(x)], [1, true]);

## A guide leads many values to their part of the table.
%!test
%! tables = {(0:999) / 999, sort(x(8:999) .^ 8), [0 0 0 floor((1:40) / 8) / 4], (99:-1:0) / 99, ...
%!           [-Inf, (1:30) / 30], [(1:30) / 30, Inf], zeros(1, 20), (0:20) * realmin / 2^40};
%! for table = tables
%!   assert_as_host (@lookup, {{table{1}, x}}, "types", {"double", "single"});
%! endfor
%! assert_as_host (@lookup, {{(-20:20) .^ 3, 2e4 * (x - 0.5)}}, "types", {"int16", "uint16", "int64"});

%!test
%! [a, s] = deal (round (200 * x(1:5000) - 100), [NaN, -0, Inf, -128, -90:3:90, 0:6:60]);
%! cases = {{a, s}, {reshape(a, 10, [], 5), 3}, {3, a}, {[-Inf 0 5], [-Inf; 5; -Inf]}};
%! for outputs = 1:2
%!   assert_as_host (@ismember, cases, "types", {"double", "single", "int8", "uint64"}, "outputs", outputs);
%!   assert_as_host (@ismember, cases(1), "types", {"single", "int8", "int64"}, "convert", 1,
%!                   "outputs", outputs, "each", true);
%! endfor
%! assert_as_host (@ismember, {{int8(1:5), int16(4:9)}, {single(0.1), [0.1 0.1+eps]}}, "types", "keep",
%!                 "outputs", 2);
%! assert (counted (@ismember, gpuarray (a), gpuarray (s)).waits, 1);

## Whole numbers in a short range are tabulated, and those in a long one are sorted as integers.
%!test
%! whole = mod (k(1:5000) .^ 2, 997) - 120;
%! cases = {whole, whole', reshape(whole, 10, [], 5), 1e9 * whole, [whole; -0], [whole; NaN; NaN], ...
%!          [whole; Inf], whole / 2, 2^60 + 256 * whole, 0 * whole + 3};
%! for outputs = 1:3
%!   assert_as_host (@unique, cases, "types", "double", "outputs", outputs);
%!   assert_as_host (@unique, cases([1 4]), "types", {"single", "int8", "int32", "uint64", "logical"},
%!                   "outputs", outputs);
%! endfor

## Only the bins that hold the wanted places are sorted.
%!test
%! long = repmat (x(8:end), 30, 1) + (1:30 * (numel (x) - 7))' / 2^30;
%! odd = [x(1:7); NaN(1e5, 1); merge(long < 0.6, 0, long)];
%! for v = {long, single(odd)}
%!   [g, sorted] = deal (gpuarray (v{1}), sort (v{1}(! isnan (v{1}))));
%!   for p = {[0 0.5 1], (1:20) / 21}
%!     assert (gather (quantile (g, p{1}, 1, 1)), sorted(max (ceil (p{1} * numel (sorted)), 1))');
%!   endfor
%!   assert (gather (median (g, "omitnan")), median (sorted));
%!   assert (gather (median (g)), median (v{1}));
%! endfor
%! g = gpuarray (long);
%! assert (gather (median (g(2:end))), median (long(2:end)));
%! assert (counted (@median, g).peak_bytes < sizeof (long) || ! fusion_is_on ());
%! assert (gather (median (NaN (2^21, 1, "gpuarray") + g(1), "omitnan")), NaN);
