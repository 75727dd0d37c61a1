## cp.random, by the properties of its draws.  The seeds are fixed, so nothing here is left to chance.
## tests/random/curand.tst has what needs cuRAND.

## Kolmogorov and Smirnov's test, at a level of about one in 10^5.
%!function assert_follows (a, cdf)
%!  x = sort (double (gather (a)(:)));
%!  [values, last] = unique (x, "last");
%!  assert (max (abs (cdf (values) - last / numel (x))) < 2.5 / sqrt (numel (x)));
%!endfunction

%!function assert_form (a, shape, dtype)
%!  assert ({a.shape, a.dtype}, {reshape(shape, 1, []), dtype});
%!endfunction

%!shared n, normal
%! n = 4000;
%! normal = @(x) erfc (-x / sqrt (2)) / 2;

%!test
%! cp.random.seed (1);
%! assert_follows (cp.random.rand (n), @(x) x);
%! assert_follows (cp.random.random (n, "float32"), @(x) x);
%! assert_follows (cp.random.uniform (-1, 3, n), @(x) (x + 1) / 4);
%! assert_follows (cp.random.randn (n / 2, 2), normal);
%! assert_follows (cp.random.standard_normal (n), normal);
%! assert_follows (cp.random.normal (2, 3, n), @(x) normal ((x - 2) / 3));
%! assert_follows (cp.random.lognormal (1, 0.5, n), @(x) normal (2 * (log (x) - 1)));
%! assert_follows (cp.random.exponential (2, n), @(x) 1 - exp (-x / 2));
%! assert_follows (cp.random.gamma (0.5, 3, n), @(x) gammainc (x / 3, 0.5));
%! assert_follows (cp.random.chisquare (5, n), @(x) gammainc (x / 2, 2.5));
%! assert_follows (cp.random.beta (2, 0.7, n), @(x) betainc (x, 2, 0.7));
%! assert_follows (cp.random.poisson (3.5, n), @(k) gammainc (3.5, k + 1, "upper"));
%! assert_follows (cp.random.binomial (1, 0.3, n), @(k) 0.7 + 0.3 * k);
%! assert_follows (cp.random.binomial (20, 0.3, n), @(k) betainc (0.7, 20 - k, k + 1));
%! assert_follows (cp.random.binomial (1e6, 0.5, n), @(k) normal ((k + 0.5 - 5e5) / 500));
%! assert_follows (cp.random.randint (-2, 3, n), @(k) (k + 3) / 5);
%! assert_follows (cp.random.integers (1, 6, n, "endpoint", true), @(k) k / 6);
%! assert_follows (cp.random.randint (0, 2 ^ 64, n, "uint64"), @(k) k / 2 ^ 64);
%! assert_follows (cp.random.randint (-2 ^ 63, 2 ^ 63, n), @(k) k / 2 ^ 64 + 0.5);
%! assert_follows (cp.random.choice (4, n), @(k) (k + 1) / 4);
%! assert_follows (cp.random.choice (4, n, "p", [0 0.2 0 0.8]), @(k) [NaN; 0.2; NaN; 1](k + 1));
%! assert (abs (gather (cp.mean (cp.random.beta (1e-4, 3e-4, n))) - 0.25) < 0.04);

%!test  # shapes and dtypes
%! assert_form (cp.random.rand (), [], "float64");
%! assert_form (cp.random.randn (2, 1, 0, "dtype", "float32"), [2 1 0], "float32");
%! assert_form (cp.random.normal ([1 2 3], [1; 2]), [2 3], "float64");
%! assert_form (cp.random.gamma (cp.asarray ([1 2]), "size", [3 2]), [3 2], "float64");
%! assert_form (cp.random.poisson (), [], "int64");
%! assert_form (cp.random.binomial ([1 2], 0.5, [0 2]), [0 2], "int64");
%! assert_form (cp.random.randint (2, "size", 3, "dtype", "bool"), 3, "bool");
%! assert_form (cp.random.randint (0, "size", 0), 0, "int64");
%! assert_form (cp.random.choice (single ([1 2])), [], "float32");
%! assert_form (cp.random.choice (ones (2, 3, 4), [5 6], "axis", 1), [2 5 6 4], "float64");
%! assert_form (cp.random.permutation (0), 0, "int64");

%!test  # parameters that leave no choice
%! assert (gather (cp.random.normal ([1 2 3], 0, [2 3])), [1 2 3; 1 2 3]);
%! assert (gather (cp.random.gamma (0)), 0);
%! assert (gather (cp.random.binomial ([0 7 7 9], [0.5 0 1 1])), int64 ([0 0 7 9]));
%! assert (gather (cp.random.randint ([-128 127], [-127 128], "dtype", "int8")), int8 ([-128 127]));
%! top = intmax ("uint64");
%! assert (gather (cp.random.randint (top - 1, top, "dtype", "uint64")), top - 1);
%! assert (sort (gather (cp.random.choice (4, 2, false, [0.9 0 0 0.1]))), int64 ([0 3]));

%!test  # permutations
%! cp.random.seed (2);
%! for a = {cp.random.permutation(50), cp.random.choice(50, 50, false), cp.random.shuffle(0:49)}
%!   assert (double (sort (gather (a{1}))), 0:49);
%!   assert (! issorted (gather (a{1})));
%! endfor
%! x = magic (6);
%! assert (sortrows (gather (cp.random.permutation (x))), sortrows (x));
%! assert (sortrows (gather (cp.random.shuffle (x, "axis", -1)).'), sortrows (x.'));
%! ## Without replacement, the early draws still favour the heavy entries.
%! p = repelem ([1 9], n / 2) / (5 * n);
%! assert (mean (gather (cp.random.choice (n, 200, false, p)) >= n / 2), 0.9, 0.08);

%!test  # generators repeat, and disturb neither each other nor the shared one, even by failing
%! cp.random.seed (3);
%! shared = gather (cp.random.rand (4));
%! [first, second] = deal (cp.random.default_rng (7), cp.random.default_rng (7));
%! cp.random.seed (3);
%! x = first.normal (0, 1, 5);
%! fail ("first.normal (0, -1)", "must not be negative");
%! alias = cp.random.default_rng (first);
%! y = alias.integers (1000, "size", 5);
%! assert (gather (cp.random.rand (4)), shared);
%! assert (gather (second.normal (0, 1, 5)), gather (x));
%! assert (gather (second.integers (1000, "size", 5)), gather (y));
%! assert (first.random ().item (), second.random.item ());
%! [first, second] = deal (cp.random.default_rng (), cp.random.default_rng ());
%! assert (first.random ().item () != second.random ().item ());

%!testif ; fusion_is_on ()
%! assert_as_numpy ("random_draws");

%!test  # the ends of the domains
%! assert (gather (cp.random.geometric ([1 1e-300])), [1, intmax("int64")]);
%! assert (gather (cp.random.logseries (0)), int64 (1));
%! assert (gather (cp.random.zipf ([2000 Inf])), int64 ([1 1]));
%! assert (all (gather (cp.random.zipf (1 + eps, 99)) >= 1));
%! assert (gather (cp.random.hypergeometric ([0 5 5 5 0], [5 0 7 7 0], [3 3 12 0 0])), int64 ([0 3 5 0 0]));
%! assert (gather (cp.random.negative_binomial (3, 1)), int64 (0));
%! assert (gather (cp.random.weibull (0, 2, "float32")), single ([0 0]));
%! assert (gather (cp.random.vonmises ([1 1 NaN 1 + 2 * pi], [Inf NaN 1 Inf])), [1 NaN NaN 1], 8 * eps);
%! assert (gather (cp.random.dirichlet ([0 1e-9 0], 2)), [0 1 0; 0 1 0]);
%! assert (gather (cp.random.multinomial ([4 9], [0 1 0; 0 0 0])), int64 ([0 4 0; 0 0 9]));
%! assert (sum (gather (cp.random.multinomial (1e15, ones (1, 7) / 7, 300)), 2), repmat (1e15, 300, 1));
%! assert (gather (cp.random.multivariate_normal (3, 0, 2)), [3; 3]);
%! assert (cp.random.bytes (0), zeros (1, 0, "uint8"));
%! assert_form (cp.random.zipf (2, 3, "int32"), 3, "int32");
%!warning <"cov" is not symmetric and positive>
%! cp.random.multivariate_normal ([0 0], [1 2; 2 1], "check_valid", "warn");

%!test  # the numbers of the first release
%! cp.random.seed (5);
%! x = {cp.random.binomial(100, 0.3, 3), cp.random.binomial([8 1000], 0.6), cp.random.beta(0.4, 2), ...
%!      cp.random.randint(100, "size", 2), cp.random.permutation(4), cp.random.normal(1, 2)};
%! assert (cell2mat (cellfun (@(a) double (gather (a)), x, "UniformOutput", false)),
%!         [32 30 30 5 576 0.1040535313819989 1 24 0 1 2 3 0.4739471880165209], 1e-13);

%!test  # scalar bounds and arrays of them give the same integers
%! x = gather (cp.random.default_rng (1).integers (-5, 100, [2 3], "int8", true));
%! assert (gather (cp.random.default_rng (1).integers ([-5 -5 -5], 101, [2 3], "int8")), x);

%!test  # bit generators
%! for make = {"cp.random.BitGenerator", "cp.random.Philox4x3210", "cp.random.MRG32k3a"}
%!   [bits, twin] = deal (feval (make{1}, [3 4]), feval (make{1}, "seed", [3 4]));
%!   [rng, whole] = deal (cp.random.Generator (bits), cp.random.default_rng (twin));
%!   x = [gather(bits.random_raw (2)), gather(rng.bit_generator.random_raw (30))];
%!   assert (x, gather (twin.random_raw (32)));
%!   assert (isa (x, "int32") && any (x < 0) && any (x > 0));
%!   assert (gather (rng.wald (1, 2, 3)), gather (whole.wald (1, 2, 3)));
%! endfor
%! cp.random.get_random_state ().seed (6);
%! assert (gpurng ().Seed, 6);

%!testif ; fusion_is_on ()  # what fuses is one launch, and nothing waits for host parameters
%! usual = counted (@() cp.random.rand (999));
%! for call = {"noncentral_f", {3, 4, 2}; "logseries", {0.5}; "triangular", {0, 1, 2}; "zipf", {2};
%!             "hypergeometric", {50, 60, 40}; "vonmises", {0, 2}; "binomial", {50, 0.5};
%!             "negative_binomial", {3, 0.5}; "randint", {0, 7}}'
%!   counts = counted (@() feval (["cp.random.", call{1}], call{2}{:}, 999));
%!   assert ({call{1}, counts.launches, counts.waits}, {call{1}, 1, usual.waits});
%! endfor

%!error <cp.random.RandomState: "method" must be one of "XORWOW"> cp.random.RandomState (1, 200)
%!error <cp.random.RandomState: the seed must be> cp.random.RandomState (0.5)
%!error <cp.random.set_random_state: takes a generator> cp.random.set_random_state (cp.random.default_rng ())
%!error <cp.random.XORWOW: the seed must be> cp.random.XORWOW (-1)
%!error <cp.random.Generator: takes a bit generator> cp.random.Generator (1)
%!error <cp.random.zipf: "a" must be above 1> cp.random.zipf (1)
%!error <cp.random.wald: the parameters must be real> cp.random.wald (1i, 1)
%!error <cp.random.triangular: "left" must be below "right"> cp.random.triangular (1, 1, 1)
%!error <cp.random.seed: the seed must be a whole number> cp.random.seed (-1)
%!error <the methods of a generator are beta, > rng = cp.random.default_rng (1); rng.seed (2);
%!error <cp.random.gamma: needs "shape"> cp.random.gamma ()
%!error <cp.random.normal: parameters of shape \(2,\) do not broadcast> cp.random.normal ([1 2], 1, 1)
%!error <cp.random.poisson: "lam" must be from 0> cp.random.poisson (cp.asarray ([1 NaN]))
%!error <cp.random.binomial: "p" must be from 0 to 1> cp.random.binomial (3, 1.5)
%!error <cp.random.rand: a length must be at least 0> cp.random.rand (-1)
%!error <cp.random.randint: there is no integer between> cp.random.randint (3, 3)
%!error <cp.random.randint: the bounds do not fit uint8> cp.random.randint (0, 257, 1, "uint8")
%!error <cannot take 4 from a population of 3> cp.random.choice (3, 4, false)
%!error <must sum to 1> cp.random.choice (2, "p", [0.5 0.6])
%!error <fewer than 2 entries> cp.random.choice (2, 2, false, [1 0])
