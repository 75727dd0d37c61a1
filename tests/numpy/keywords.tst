## Arguments by keyword, the methods of ufuncs, and arrayfun.

%!function message = complaint (name, varargin)
%!  message = "";
%!  try
%!    feval (name, varargin{:});
%!  catch problem
%!    message = problem.message;
%!  end_try_catch
%!endfunction

## Only a function that knows all its required keywords can see that one is repeated.
%!function text = refused_keywords (module, rows)
%!  package = regexprep (module, {"^numpy", "^scipy"}, {"cp", "cupyx.scipy"});
%!  folder = fullfile (__cpgpu_package__.folder (), "private", strrep (package, ".", "/"));
%!  refused = {};
%!  for row = rows
%!    [name, required, optional] = row{1}{:};
%!    if (! isfile (fullfile (folder, [name, ".m"])))
%!      continue;
%!    endif
%!    name = [package, ".", name];
%!    pairs = ostrsplit (required, " ");
%!    pairs(2,:) = {[1 2]};
%!    if (! isempty (required) && ! endsWith (complaint (name, pairs{:}, pairs{1:2}), "given twice"))
%!      refused{end+1} = [name, " (", required, ")"];
%!    endif
%!    for keyword = ostrsplit (optional, " ")
%!      if (regexp (complaint (name, pairs{:}, keyword{1}, []), "unknown key|too many|no keywords"))
%!        refused{end+1} = [name, " (", keyword{1}, ")"];
%!      endif
%!    endfor
%!  endfor
%!  text = merge (isempty (refused), "none", strjoin (refused, ", "));
%!endfunction

%!testif ; fusion_is_on ()
%! assert_as_numpy ("signatures");

%!testif ; fusion_is_on ()
%! assert_as_numpy ("ufuncs");

%!assert (cp.zeros (2, "like", [], "dtype", "i2").dtype, "int16")
%!assert (gather (cp.partition ([1 NaN 3 2], 0:2, "descending", true)), [3 2 1 NaN])
%!assert (gather (cp.argpartition (int8 ([1 -128 3]), 1, "descending", true)), int64 ([2 0 1]))
%!error <cp.full: needs "fill_value"> cp.full ("shape", [2 3])
%!error <cp.dot: "a" is given twice> cp.dot (1, "a", 1, "b", 2)
%!error <cp.add: arrays are values, so there is no "out"> cp.add (1, 2, "out", cp.zeros (1))
%!error <cp.cumsum: arrays are values, so there is no "out"> cp.cumsum (1, "out", cp.zeros (1))
%!error <cp.add: cannot cast float64 to int8> cp.add ([1 2], 1, "dtype", "int8")
%!error <cp.add: there is no "fold"> cp.add.fold (1)
%!error <cp.sin.reduce: not defined> cp.sin.reduce (1)
%!error <cupyx.rsqrt: unknown keyword> cupyx.rsqrt (1, "order", "C", "fast", 1)

%!function [steps, is_even] = collatz (n, limit)
%!  [steps, is_even] = deal (0, mod (n, 2) == 0);
%!  while (n > 1 && steps < limit)
%!    n = merge (mod (n, 2) == 0, n / 2, 3 * n + 1);
%!    steps++;
%!  endwhile
%!endfunction

%!test  # a function of Octave's scalars is one kernel, and the arrays broadcast as NumPy's do
%! previous = cpgpu.fallback ("error");
%! restore = onCleanup (@() cpgpu.fallback (previous));
%! [n, limits] = deal (reshape (1:600, 2, 1, 300), [3; 9; 200]);
%! [steps, is_even] = arrayfun (@collatz, cp.asarray (n), cp.asarray (limits));
%! assert ({steps.shape, steps.dtype, is_even.dtype}, {[2 3 300], "float64", "bool"});
%! assert (gather (steps(1, ":", ":5")),
%!         arrayfun (@collatz, repmat (2:2:10, 3, 1), repmat (limits, 1, 5)));
%! a = cp.asarray (int8 ([100 1]));
%! assert (counted (@() arrayfun (@(x) x + 100, a)).launches <= 1);
%! assert (gather (arrayfun (@(x) x + 100, a)), int8 ([127 101]));
%! assert (arrayfun (@(x, k) x * k, a(0), 2).shape, zeros (1, 0));
%! assert (arrayfun (@(x) x + 1, cp.zeros ([0 3])).shape, [0 3]);
%! assert (arrayfun (@(x) x + 1, cp.zeros ([2 1 1])).shape, [2 1 1]);
%! assert (arrayfun (@(x) x, a, "UniformOutput", false), {int8(100), int8(1)});
%! f = cp.vectorize (@(x, table) table(x), "otypes", "float32", "excluded", 1);
%! assert (gather (f ([3 1], [10 20 30])), single ([30 10]));

%!test  # a formula of cp follows NumPy's rules
%! previous = cpgpu.fallback ("error");
%! restore = onCleanup (@() cpgpu.fallback (previous));
%! m = [1 -2; 3 4];
%! [a, scale] = deal (cp.asarray (m), cp.asarray (0.5));
%! f = @(x, y) cp.where (x > 0, x * y ^ 2 / 3, cp.sqrt (x)) * 0.12345678901234567;
%! assert (gather (arrayfun (f, a, a)), merge (m > 0, m .^ 3 / 3, NaN) * 0.12345678901234567);
%! assert (gather (arrayfun (@(x) scale * x, a)), m / 2);
%! assert (gather (arrayfun (@cp.negative, a)), -m);
%! assert (arrayfun (@(x) cp.add (1, 2), a).shape, [2 2]);

%!function total = walk (x, steps, grid, scale)
%!  [total, k] = deal (0);
%!  while (k < steps.size && total < 40 * x)
%!    if (mod (k, 2))
%!      total += steps(k) * scale;
%!    elseif (steps(k) > x)
%!      total -= cp.sqrt (grid(k - 3, end) - 3 * x);
%!    else
%!      total = cp.maximum (total, x);
%!    endif
%!    k++;
%!  endwhile
%!endfunction

%!test  # with branches, loops and captured arrays, a kernel gives what a call for each element does
%! previous = cpgpu.fallback ("error");
%! restore = onCleanup (@() cpgpu.fallback (previous));
%! [steps, grid] = deal (cp.asarray ([1 2.5 0.5 4 5]), cp.asarray (int32 (magic (3))));
%! [scale, bytes] = deal (cp.asarray (0.5), cp.asarray (uint8 ([200 100 0])));
%! for row = {@(x) walk(x, steps, grid, scale), -1:0.25:3; @(k) bytes(k) + 100, -3:2;
%!            @(k) bytes(k) / 300 > 0.5 && cp.log(k - 1), 0:2}'
%!   [f, x] = row{:};
%!   assert (gather (arrayfun (f, cp.asarray (x))), arrayfun (@(x) gather (f (x)), x));
%! endfor
%! fail ("arrayfun (@(k) bytes(k), cp.asarray ([0 3]))", "index 3 is out of bounds");
%! fail ("arrayfun (@(k) floor (steps(k)), cp.asarray ([0 3]))", "follows Octave's rules");

%!test  # a whole first element does not make the others whole, in a kernel or on the host
%! previous = cpgpu.fallback ("allow");
%! restore = onCleanup (@() cpgpu.fallback (previous));
%! a = cp.asarray ([-1 2.5]);
%! assert (gather (arrayfun (@(x) cp.abs (x(1)), a)), [1 2.5]);
%! assert (gather (arrayfun (@(x) cp.sum (cp.abs (x)), a)), [1 2.5]);

%!test  # one that would differ on whole arrays is not taken for a formula
%! previous = cpgpu.fallback ("allow");
%! restore = onCleanup (@() cpgpu.fallback (previous));
%! assert (gather (arrayfun (@(x) cp.sum (x), cp.asarray ([1.5 2.5]))), [1.5 2.5]);
%! S = sparse ([5 0]);
%! assert (gather (arrayfun (@(x) x * full (S(1)), cp.asarray ([1 2]))), [5 10]);
%!error <do not broadcast> arrayfun (@plus, cp.zeros (2), cp.zeros (3))
