## A sample of gradients against JAX's, ties and kinks included.

%!testif ; fusion_is_on () && system ("python3 -c 'from importlib.util import *; assert find_spec(\"jax\")' 2>/dev/null") == 0
%! kinks = "[-1, 0, 0, 2, 2]";
%! smooth = "[0.3, 0.55, 0.8, 0.1]";
%! plane = "[0.3+0.4j, -1.2+0.1j, 0.5-2j, 0.7j]";
%! cases = {
%!   @abs, "jnp.abs(x)", kinks
%!   @(x) max (x, 0), "jnp.maximum(x, 0)", kinks
%!   @(x) min (x, fliplr (x)) .* (1:5), "jnp.minimum(x, x[::-1]) * jnp.arange(1, 6)", kinks
%!   @(x) min (max (x, 0), 2), "jnp.clip(x, 0, 2)", kinks
%!   @max, "jnp.max(x)", kinks
%!   @(x) min (x .^ 2), "jnp.min(x ** 2)", "[-1, 1, 1, 3]"
%!   @prod, "jnp.prod(x)", kinks
%!   @prod, "jnp.prod(x)", "[3, 0, 2]"
%!   @(x) sign (x) + floor (x) + round (x), "jnp.sign(x) + jnp.floor(x) + jnp.round(x)", kinks
%!   @(x) mod (x, 2) + rem (7, x + 4), "jnp.mod(x, 2) + jnp.fmod(7, x + 4)", kinks
%!   @(x) x .^ 0 + x .^ 1 + x .^ 2 + x .^ 3, "x ** 0 + x ** 1 + x ** 2 + x ** 3", kinks
%!   @(x) 0 .^ x, "0.0 ** x", "[1, 2]"
%!   @sqrt, "jnp.sqrt(x)", "[0, 4]"
%!   @(x) merge (x > 0, x .^ 2, -x), "jnp.where(x > 0, x ** 2, -x)", kinks
%!   @(x) x([1 1 4]) .^ 2, "x[jnp.array([0, 0, 3])] ** 2", kinks
%!   @(x) tanh (x) .* asin (x) + atan2 (x, 1 - x), ...
%!     "jnp.tanh(x) * jnp.arcsin(x) + jnp.arctan2(x, 1 - x)", smooth
%!   @(x) erf (x) + erfinv (x) + lgamma (x) + psi (x), ...
%!     "special.erf(x) + special.erfinv(x) + special.gammaln(x) + special.digamma(x)", smooth
%!   @(x) x .^ x / std (x), "x ** x / jnp.std(x, ddof=1)", smooth
%!   @(x) sin (x' * x) * x', "jnp.sin(jnp.outer(x, x)) @ x", smooth
%!   @(x) abs (x) + arg (x) + imag (x .^ 2), "jnp.abs(x) + jnp.angle(x) + jnp.imag(x ** 2)", plane
%!   @(x) exp (x) .* conj (x) + log (x) ./ sqrt (x), ...
%!     "jnp.exp(x) * jnp.conj(x) + jnp.log(x) / jnp.sqrt(x)", plane};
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
