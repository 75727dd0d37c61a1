## Sobol sequences, under SciPy's name and MATLAB's.  Their directions are cuRAND's.

%!testif ; fusion_is_on () && ! isempty (__cpgpu__ ("find_curand"))
%! assert_as_numpy ("scipy.qmc");

## The first 2^m points have one point in each box of the volume 2^-m: in the first two
## dimensions whatever its shape, and in every dimension alone.
%!function assert_net (x, m)
%!  x = gather (x);
%!  assert (sort (floor (x * 2 ^ m)), repmat ((0:2 ^ m - 1)', 1, columns (x)));
%!  for k = 0:m
%!    assert (sort (floor (x(:, 1) * 2 ^ k) * 2 ^ (m - k) + floor (x(:, 2) * 2 ^ (m - k))),
%!            (0:2 ^ m - 1)');
%!  endfor
%!endfunction

%!testif ; ! isempty (__cpgpu__ ("find_curand"))
%! engine = cupyx.scipy.stats.qmc.Sobol (5, "rng", 1);
%! x = gather (engine.random_base2 (11));
%! assert_net (x, 11);
%! assert_net (engine.random_base2 ("m", 11), 11);
%! assert ({engine.d, engine.bits, engine.num_generated, engine.scramble}, {5, 30, 4096, true});
%! fail ("engine.random_base2 (3)", "4104 points would have been made");
%! fail ("engine.random (2 ^ 30)", '"n" must be a whole number from 0 to 1073737728');
%! assert (gather (engine.reset ().random ()), x(1, :));
%! assert (x * 2 ^ 30, fix (x * 2 ^ 30));
%! again = cupyx.scipy.stats.qmc.Sobol ("d", 5, "seed", cp.random.default_rng (1));
%! assert (gather (again.random (2048)), x);
%! other = cupyx.scipy.stats.qmc.Sobol (5, "rng", 2);
%! y = gather (other.random (2));
%! ## Both the shift and the matrix differ.
%! difference = @(x) bitxor (x(1, :) * 2 ^ 30, x(2, :) * 2 ^ 30);
%! assert (all (y(1, :) != x(1, :) & difference (y) != difference (x)));

%!testif ; ! isempty (__cpgpu__ ("find_curand"))
%! p = parallel.gpu.sobolset (4);
%! x = gather (net (p, 4096));
%! assert (x(1:4, 1:2), [0 0; 0.5 0.5; 0.25 0.75; 0.75 0.25]);
%! assert ({size(p), length(p), p.Dimensions, p.Type}, {[2 ^ 53, 4], 2 ^ 53, 4, "Sobol"});
%! assert (gather (p([4000 2 2 77], [4 1])), x([4000 2 2 77], [4 1]));
%! assert (gather (p(gpuarray (3:5), 2:end)), x(3:5, 2:end));
%! assert (gather (p(end, 1)), 1 - 2 ^ -53);
%! assert (size (net (p, 0)), [0 4]);
%! p.Skip = 10;
%! p.Leap = 2;
%! assert (gather (net (p, 1300)), x(11:3:3908, :));
%! assert (gather (p(2, :)), x(14, :));
%! plain = cupyx.scipy.stats.qmc.Sobol (4, false);
%! assert (gather (net (parallel.gpu.sobolset (4, "PointOrder", "graycode"), 99)),
%!         gather (plain.random (99)));
%! fail ("p(0, 1)", "rows must be whole numbers from 1");
%! fail ("p(1, 5)", "columns must be whole numbers from 1 to 4");
%! fail ("p.Leap = -1", "Leap must be a whole number");
%! fail ("scramble (p, 'other')", "the method must be");

%!testif ; ! isempty (__cpgpu__ ("find_curand"))
%! p = parallel.gpu.sobolset (3);
%! gpurng (1);
%! [q, r] = deal (scramble (p, "MatousekAffineOwen"), scramble (p, "MatousekAffineOwen"));
%! assert_net (net (q, 1024), 10);
%! assert (gather (all (net (q, 1) != net (r, 1))));
%! gpurng (1);
%! assert (net (scramble (q), 9), net (q, 9));
%! assert (net (scramble (q, "clear"), 9), net (p, 9));
%! assert (counted (@() net (q, 1e4)).launches, 1);

%!error <sobolset: D must be a whole number from 1 to 20000> parallel.gpu.sobolset (20001)
%!error <sobolset: PointOrder must be> parallel.gpu.sobolset (2, "PointOrder", "other")
%!error <Sobol: takes "rng" or "seed"> cupyx.scipy.stats.qmc.Sobol (2, "rng", 1, "seed", 1)
