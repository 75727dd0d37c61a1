## What stands on cuRAND: cp.random.RandomState, and the check of the default generator.

## Each row has a call in Octave, the same in Python, and by how many epsilons of a number, or of
## 1, they may differ.  They run in order, so each also checks what those before it used up.
%!function rows = calls ()
%!  rows = {"rs = cp.random.RandomState (42)", "rs = cp.random.RandomState(42)", 0};
%!  for each = {"rand (5)", 0; "rand (3, 4, 2)", 0; "rand ()", 0; "randn (7)", 0; "randn (3, 5)", 0;
%!              "randn ()", 0; "rand (5001)", 0; "randn (4099)", 0; "random_sample (3)", 0;
%!              "normal (1.5, 0.3, 5)", 0; "lognormal (0.1, 0.3, 5)", 0; "standard_normal (4)", 0;
%!              "uniform (-1.5, 3, 6)", 16; "exponential (2, 6)", 16; "standard_exponential (3)", 16;
%!              "gumbel (1, 2, 6)", 64; "laplace (1, 2, 6)", 64; "pareto (3, 6)", 64;
%!              "power (3, 6)", 1e4; "rayleigh (2, 6)", 16; "weibull (1.5, 6)", 64;
%!              "standard_cauchy (6)", 1e4; "triangular (0, 1, 4, 9)", 64; "wald (3, 2, 7)", 1e4;
%!              "randint (-3, 10, 9)", 0; "randint (0, 16, 9)", 0; "randint (5, 6, 3)", 0;
%!              "randint (0, 3000000000, 2000)", 0; "randint (0, 1000000000000, 5)", 0;
%!              "tomaxint (3)", 0; "permutation (40)", 0; "choice (7, 9)", 0}'
%!    rows(end + 1, :) = {["rs.", each{1}], ["rs.", each{1}], each{2}};
%!  endfor
%!  rows = [rows;
%!    {"rs.gamma (2, 1, 9) * 0", "rs.gamma(2, 1, 9) * 0", 0;
%!     "rs.poisson (3, 9) * 0", "rs.poisson(3, 9) * 0", 0;
%!     "abs (rs.logistic (0, 1, 9)) * 0", "abs(rs.logistic(0, 1, 9)) * 0", 0;
%!     "rs.rand (3, 3, 'dtype', 'float32')", "rs.rand(3, 3, dtype='float32')", 0;
%!     "rs.normal (1, 2, 5, 'float32')", "rs.normal(1, 2, 5, 'float32')", 0;
%!     "rs.normal (cp.asarray ([1 2]), 0.3, [3 2])", "rs.normal(cp.asarray([1., 2]), 0.3, (3, 2))", 16;
%!     "rs.normal (0.1, cp.asarray (0.3), 3)", "rs.normal(0.1, cp.asarray(0.3), 3)", 16;
%!     "rs.lognormal (cp.asarray (0.1), 0.3, 3)", "rs.lognormal(cp.asarray(0.1), 0.3, 3)", 16;
%!     "rs.randint (0, 200, [2 3], 'uint8')", "rs.randint(0, 200, (2, 3), 'uint8')", 0;
%!     "rs.choice (cp.asarray ([4.5 5 6]), [2 3])", "rs.choice(cp.asarray([4.5, 5, 6]), (2, 3))", 0;
%!     "rs.permutation (cp.eye (4))", "rs.permutation(cp.eye(4))", 0;
%!     "rs.seed (intmax ('uint64') - 5)", "rs.seed(2**64 - 6)", 0;
%!     "rs.randn (3)", "rs.randn(3)", 0;
%!     "rs.seed ([1 2 3])", "rs.seed(np.array([1, 2, 3]))", 0;
%!     "rs.rand (3)", "rs.rand(3)", 0}];
%!  for method = [121 161]
%!    rows = [rows;
%!      {sprintf("rs = cp.random.RandomState (7, %d)", method), ...
%!       sprintf("rs = cp.random.RandomState(7, %d)", method), 0;
%!       "rs.rand (2, 3)", "rs.rand(2, 3)", 0; "rs.randn (5)", "rs.randn(5)", 0}];
%!  endfor
%!endfunction

%!function assert_as_cupy (rows)
%!  [script, results] = deal (tempname (), tempname ());
%!  remove = onCleanup (@() delete (script, results));
%!  stream = fopen (script, "w");
%!  fprintf (stream, "%s\n", rows{:, 2});
%!  fclose (stream);
%!  assert (system (sprintf ("python3 -B tests/random/cupy_draws.py <'%s' >'%s'", script, results)), 0);
%!  lines = ostrsplit (fileread (results), "\n", true);
%!  differences = {};
%!  for row = rows'
%!    if (any (startsWith (row{1}, {"rs =", "rs.seed"})))
%!      eval ([row{1}, ";"]);
%!      continue;
%!    endif
%!    got = eval (row{1});
%!    result = eval (lines{1});
%!    [dtype, shape, bytes] = result{:};
%!    lines(1) = [];
%!    if (! (strcmp (got.dtype, dtype) && isequal (got.shape(:), shape(:))))
%!      differences{end + 1} = sprintf ("%s: is %s %s, not %s %s", row{1}, got.dtype,
%!                                      mat2str (got.shape), dtype, mat2str (shape));
%!      continue;
%!    endif
%!    got = gather (got)(:);
%!    wanted = typecast (uint8 (bytes), class (got))(:);
%!    same = got == wanted | (row{3} > 0 & abs (got - wanted) <= row{3} * eps * max (abs (wanted), 1));
%!    k = find (! same, 1);
%!    if (k)
%!      differences{end + 1} = sprintf ("%s: element %d is %s, not %s", row{1}, k,
%!                                      num2str (got(k), 17), num2str (wanted(k), 17));
%!    endif
%!  endfor
%!  assert (isempty (differences), "%s", strjoin (differences, "\n"));
%!endfunction

%!testif ; canUseGPU () && fusion_is_on () && system ("python3 -c 'import cupy' 2>/dev/null") == 0
%! assert_as_cupy (calls ());

%!testif ; fusion_is_on () && ! isempty (__cpgpu__ ("find_curand"))
%! [program, library] = deal (tempname (), __cpgpu__ ("find_curand"));
%! remove = onCleanup (@() delete (program));
%! if (! any (library == "/"))
%!   library = ["-l:", library];
%! endif
%! [status, output] = system (sprintf ("cc -I. tests/random/philox.c '%s' -Wl,-rpath,'%s' -lm -o '%s' && '%s'",
%!                                     library, [fileparts(library), "/"], program, program));
%! assert ({status, output}, {0, "12 of 12\n"});

%!testif ; ! isempty (__cpgpu__ ("find_curand"))  # and as the device runs it
%! rs = cp.random.RandomState (2 ^ 52 + 9, "method", "philox4_32_10");
%! words = gather (rs.randint (0, 2 ^ 32, [3, 4 * 65536])(:, ":2"));
%! gpurng (2 ^ 52 + 9);
%! assert (gather (rand (3, 1, "gpuArray")) * 2 ^ 53, double (words(:, 2) * 2 ^ 21 + bitshift (words(:, 1), -11)));

%!testif ; ! isempty (__cpgpu__ ("find_curand"))  # cuRAND's threads take MRG32k3a's substreams in turn
%! x = gather (cp.random.RandomState (0, "MRG32K3A").rand (3));
%! s = parallel.gpu.RandStream ("CombRecursive");
%! for k = 1:3
%!   s.Substream = k;
%!   assert (gather (rand (s)), x(k), 2 ^ -24);
%! endfor

%!testif ; ! isempty (__cpgpu__ ("find_curand"))  # C order, odd counts, and what keeps in step
%! rs = cp.random.RandomState (0);
%! x = gather (rs.rand (24));
%! assert (x(1:3), [0.4384508 0.4603647 0.2502147], 1e-7);
%! z = gather (rs.randn (12));
%! rs.seed (0);
%! first = rs.random_sample ([2 3 2]);
%! rs.gamma (2, 1, 5);
%! rs.dirichlet ([1 2]);
%! rs.rand (0);
%! fail ("rs.normal (0, -1)", "must not be negative");
%! second = rs.uniform (0, 2, 12);
%! assert ({gather(second), gather(first)}, {2 * x(13:24), permute(reshape (x(1:12), 2, 3, 2), [3 2 1])});
%! assert (gather (rs.randn (1, 3)), z(1:3));
%! assert (gather (rs.standard_normal ()), z(5), 4 * eps);
%! ## CuPy passes host scalars through floats.
%! assert (gather (rs.normal ([1 2], 0.3)), [1 2] + double (single (0.3)) * z(7:8), 32 * eps);
%! assert (gather (rs.normal (0.1, 1, 2)), double (single (0.1)) + z(9:10), 32 * eps);
%! assert (gather (rs.normal (0.1, cp.asarray (0.3), 2)), 0.1 + 0.3 * z(11:12), 32 * eps);

%!testif ; ! isempty (__cpgpu__ ("find_curand"))  # in single, cuRAND's 1 is 0
%! rs = cp.random.RandomState (105);
%! assert (gather (rs.rand (36427, "dtype", "float32")(-1)), single (0));
%! rs.seed (105);
%! assert (isfinite (gather (rs.gumbel (0, 1, 36427, "float32")(-1))));

%!testif ; ! isempty (__cpgpu__ ("find_curand"))
%! rs = cp.random.RandomState (3);
%! x = double (gather (rs.randint (0, 3e9, 2e4)));
%! assert (max (abs (sort (x) / 3e9 - (1:2e4) / 2e4)) < 2.2 / sqrt (2e4));
%! assert (gather (rs.randint ([1 5], [2 6], [2 2])), int64 ([1 5; 1 5]));
%! assert (sort (gather (rs.permutation (30))), int64 (0:29));
%! assert (all (gather (rs.tomaxint (9)) > 2 ^ 40));
%! assert (unique (gather (rs.randint (-2 ^ 63, 2 ^ 63, 40)) < 0), [false true]);
%! for method = {"MTGP32", "MT19937"}(1:1 + canUseGPU ())  # the host takes seconds to seed the second
%!   rs = cp.random.RandomState (3, method{1});
%!   x = gather (rs.rand (5));
%!   rs.seed (3);
%!   assert (gather (rs.rand (5)), x);
%! endfor

%!testif ; ! isempty (__cpgpu__ ("find_curand"))  # in place of the shared generator
%! usual = cp.random.get_random_state ();
%! restore = onCleanup (@() cp.random.set_random_state (usual));
%! before = gpurng ();
%! cp.random.set_random_state (cp.random.RandomState ());
%! cp.random.seed (8);
%! x = gather (cp.random.Generator (cp.random.XORWOW (8)).random (4));
%! assert ([gather(cp.random.rand (2)), gather(cp.random.get_random_state ().rand (2))], x);
%! assert (gpurng (), before);
%! cp.random.set_random_state (usual);
%! cp.random.rand (2);
%! assert (! isequal (gpurng (), before));

%!testif ; fusion_is_on ()
%! output = in_scratch ('cc -shared -fPIC -o hide.so "$support/hide_library.c"',
%!                      "try, cp.random.RandomState (1); catch e, disp (e.message); end; cp.random.rand (2).shape",
%!                      "LD_PRELOAD", "@/hide.so", "HIDDEN", "libcurand");
%! assert (any (regexp (output, 'cp.random.RandomState: cuRAND .* not found; install.*ans = 2')), output);
