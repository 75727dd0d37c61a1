## Every routine of the back end's table, in the four floating types, by residuals.

%!function each_type (check, varargin)
%!  cpgpu.fallback ("error");
%!  for shape = varargin
%!    k = reshape (1:prod (shape{1}), shape{1});
%!    for x = {sin(k .^ 2), single(sin (k .^ 2)), exp(1i * k .^ 2), single(exp (1i * k .^ 2))}
%!      try
%!        check (x{1}, gpuarray (x{1}));
%!      catch problem
%!        error ("%s %s: %s", mat2str (shape{1}), typeinfo (x{1}), problem.message);
%!      end_try_catch
%!    endfor
%!  endfor
%!endfunction

## The error is at most a multiple of the rounding of numbers of size SCALE.
%!function near (got, want, scale = 1)
%!  assert (class (got), class (want));
%!  assert (size (got), size (want));
%!  assert (norm (got(:) - want(:), Inf) <= 32 * max (size (want)(1:2)) * eps (class (want)) * scale);
%!endfunction

%!function orthonormal (q)
%!  near (q' * q, eye (columns (q), class (q)));
%!endfunction

%!function check_lu (a, g)
%!  [l, u, p] = lu (g);
%!  [l, u, p] = gather (l, u, p);
%!  assert (istril (l) && istriu (u) && all (abs (l(:)) < 1.5));
%!  near (l * u, p * a);
%!endfunction
%!test each_type (@check_lu, [1 1], [5 5], [7 3], [3 7], [70 70])

%!function check_solve (a, g)
%!  for width = [1 3]
%!    x = cast (reshape (1:columns (a) * width, [], width), class (a)) / columns (a);
%!    b = a * x;
%!    got = gather (g \ b);
%!    near (a * got, b, norm (b, Inf));
%!    near (got, a \ b, cond (a) * width);
%!  endfor
%!endfunction
%!test each_type (@check_solve, [5 5], [70 70], [9 4], [4 9])
%!test each_type (@(a, g) check_solve (triu (a) + 4 * eye (6), triu (g) + 4 * eye (6)), [6 6])
%!test each_type (@(a, g) check_solve (tril (a) + 4 * eye (6), tril (g) + 4 * eye (6)), [6 6])
%!test each_type (@(a, g) check_solve (a' * a, gpuarray (a' * a)), [12 6])
%!test each_type (@(a, g) near (gather (rcond (g)), rcond (a)), [5 5], [40 40])
%!test each_type (@(a, g) near (gather (det (g)), det (a), abs (det (a)) * cond (a)), [5 5])
%!test each_type (@(a, g) near (gather (inv (g)) * a, eye (6, class (a)), cond (a)), [6 6])

%!function check_cholesky (a, ~)
%!  h = a' * a;
%!  near (gather (chol (gpuarray (h))), chol (h), rows (a));
%!  near (gather (chol (gpuarray (h), "lower")), chol (h, "lower"), rows (a));
%!  h(3, 3) = -1;
%!  [r, p] = chol (gpuarray (h));
%!  assert (gather (p), 3);
%!  near (gather (r), chol (h(1:2, 1:2)), rows (a));
%!endfunction
%!test each_type (@check_cholesky, [9 4], [140 70])

%!function check_qr (a, g)
%!  for option = {{}, {0}}
%!    [q, r] = qr (g, option{1}{:});
%!    [q, r] = gather (q, r);
%!    orthonormal (q);
%!    near (q * r, a);
%!    near (r, nthargout (2, @qr, a, option{1}{:}), cond (a));
%!  endfor
%!endfunction
%!test each_type (@check_qr, [1 1], [5 5], [7 3], [3 7], [70 40])

%!function check_svd (a, g)
%!  near (gather (svd (g)), svd (a), norm (a));
%!  for option = {{}, {"econ"}}
%!    [u, s, v] = svd (g, option{1}{:});
%!    [u, s, v] = gather (u, s, v);
%!    orthonormal (u);
%!    orthonormal (v);
%!    near (u * s * v', a, norm (a));
%!  endfor
%!endfunction
%!test each_type (@check_svd, [1 1], [4 1], [5 5], [7 3], [3 7], [70 40], [90 72])

%!function check_hermitian (a, ~)
%!  h = a + a';
%!  near (gather (eig (gpuarray (h))), eig (h), norm (h));
%!  [v, d] = eig (gpuarray (h));
%!  [v, d] = gather (v, d);
%!  orthonormal (v);
%!  near (v * d * v', h, norm (h));
%!  b = a' * a + eye (rows (a));
%!  [v, d] = eig (gpuarray (h), b);
%!  [v, d] = gather (v, d);
%!  near (v' * b * v, eye (rows (a), class (a)), cond (b));
%!  near (h * v, b * v * d, norm (h) * cond (b));
%!endfunction
%!test each_type (@check_hermitian, [1 1], [5 5], [40 40])

%!function check_general (a, g)
%!  near (min (abs (gather (eig (g)) - eig (a).')), zeros (1, rows (a), class (a)), norm (a));
%!  [v, d, w] = eig (g);
%!  [v, d, w] = gather (v, d, w);
%!  near (a * v, v * d, norm (a));
%!  near (w' * a, d * w', norm (a) * cond (v));
%!  near (vecnorm ([v, w]), ones (1, 2 * rows (a), class (a)));
%!endfunction
%!test each_type (@check_general, [2 2], [5 5], [40 40])
