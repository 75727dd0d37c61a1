## A sample of the gradients of algebra, order and signals against JAX's, ties included.

## These are many small kernels of the usual kinds, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!testif ; fusion_is_on () && system ("python3 -c 'from importlib.util import *; assert find_spec(\"jax\")' 2>/dev/null") == 0
%! ties = "[2, -1, 2, 0, 3, -1]";
%! zeros_among = "[2, 0, 3, 0, 5]";
%! smooth = "[0.3, 0.55, 0.8, 0.1]";
%! plane = "[0.3+0.4j, -1.2+0.1j, 0.5-2j, 0.7j]";
%! square = @(x) reshape (x, 2, 2).';
%! gram = @(x) square (x)' * square (x);
%! [A, G] = deal ("x.reshape(2, 2)", "(x.reshape(2, 2).conj().T @ x.reshape(2, 2))");
%! cases = {
%!   @(x) sort (x) .* (1:6), "jnp.sort(x) * jnp.arange(1, 7)", ties
%!   @median, "jnp.median(x)", ties
%!   @cumprod, "jnp.cumprod(x)", zeros_among
%!   @(x) cumsum (x) .^ 2, "jnp.cumsum(x) ** 2", plane
%!   @(x) accumarray ([1 2 1 2 2 1]', x.', [], @max), ...
%!     "jnp.full(2, -jnp.inf).at[jnp.array([0, 1, 0, 1, 1, 0])].max(x)", ties
%!   @(x) norm (x) + norm (x, 3), "jnp.linalg.norm(x) + jnp.linalg.norm(x, 3)", plane
%!   @(x) conv (x, x) .^ 2, "jnp.convolve(x, x) ** 2", plane
%!   @(x) fft (x) .^ 3, "jnp.fft.fft(x) ** 3", plane
%!   @(x) interp1 (0:3, x, 3 * x), "jnp.interp(3 * x, jnp.arange(4.0), x)", smooth
%!   @(x) interp1 (0:3, [0 1 4 9], x), ...
%!     "jnp.interp(x, jnp.arange(4.0), jnp.arange(4.0) ** 2)", "[1, 2]"
%!   @(x) gammainc (x, 2.5) + betainc (x, 2, 3), ...
%!     "special.gammainc(2.5, x) + special.betainc(2.0, 3.0, x)", smooth
%!   @(x) square (x) \ [1; 2], ["jnp.linalg.solve(" A ", jnp.array([1, 2]))"], plane
%!   @(x) det (square (x)), ["jnp.linalg.det(" A ")"], "[1, 2, 2, 4]"
%!   @(x) pinv (square (x)), ["jnp.linalg.pinv(" A ")"], plane
%!   @(x) chol (gram (x), "lower"), ["jnp.linalg.cholesky(" G ")"], plane
%!   @(x) sqrt (eig (gram (x))), ["jnp.sqrt(jnp.linalg.eigvalsh(" G "))"], plane
%!   @(x) svd (square (x)) .^ 3, ["jnp.linalg.svdvals(" A ") ** 3"], plane
%!   @(x) abs (triu (qr (square (x)))) .^ 3, ["jnp.abs(jnp.linalg.qr(" A ")[1]) ** 3"], plane};
%! file = tempname ();
%! remove = onCleanup (@() unlink (file));
%! stream = fopen (file, "w");
%! fprintf (stream, "%s\t%s\n", cases(:,2:3)'{:});
%! fclose (stream);
%! [status, output] = system (sprintf ("python3 -B tests/gradients/jax_gradients.py <'%s'", file));
%! assert (status, 0);
%! lines = strsplit (strtrim (output), "\n");
%! assert (numel (lines), rows (cases));
%! for k = 1:rows (cases)
%!   parts = str2double (strsplit (lines{k}));
%!   expected = complex (parts(1:2:end), parts(2:2:end));
%!   found = cpgpu.grad (@(x) sum (real (cases{k,1} (x))(:))) (eval (cases{k,3}));
%!   assert (all (found == expected | abs (found - expected) <= 1e-12 * (1 + abs (expected))),
%!           "%s: %s, but JAX has %s", cases{k,2}, mat2str (found), mat2str (expected));
%! endfor
