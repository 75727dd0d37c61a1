%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.sparse_linalg");

%!shared S, A, b
%! S = gallery ("poisson", 30);
%! A = cupyx.scipy.sparse.csr_matrix (S);
%! b = cp.asarray (cos (1:900));

%!test  # given matrices, several steps share a wait
%! for name = {"cg", "bicgstab", "gmres"}
%!   solver = str2func (["cupyx.scipy.sparse.linalg." name{1}]);
%!   steps = numel (evalc ('solver (A, b, "rtol", 1e-9, "callback", @(~) printf ("."));'));
%!   [counts, x, info] = counted (solver, A, b, "rtol", 1e-9);
%!   assert ([info, counts.fallbacks], [0 0]);
%!   assert (norm (gather (A * x - b)) <= 1.01e-9 * norm (gather (b)));
%!   assert (counts.waits < steps * merge (strcmp (name{1}, "gmres"), 2/3, 1/3));
%! endfor

%!test  # a complex Hermitian system, which SciPy's minres does not take
%! H = S + 0.3i * (triu (S, 1) - tril (S, -1));
%! x = cupyx.scipy.sparse.linalg.minres (H, b, "rtol", 1e-12);
%! assert (gather (x).', H \ gather (b)', 1e-7);

%!test  # repeated eigenvalues, and a function for the matrix
%! exact = sort (reshape (4 - 2 * (cospi ((1:30) / 31) + cospi ((1:30)' / 31)), 1, []));
%! assert (gather (cupyx.scipy.sparse.linalg.eigsh (A, 4, "sigma", 0)), exact(1:4), 1e-12);
%! assert (gather (cupyx.scipy.sparse.linalg.eigsh (@(x) A * x, 3, "v0", b)), exact(end-2:end), 1e-12);

%!test  # an operator that rounds to single does not keep the search going
%! B = A.astype ("float32");
%! P = cupyx.scipy.sparse.linalg.LinearOperator (B.shape, @(x) B * x, @(x) B.T * x);
%! run = @() cupyx.scipy.sparse.linalg.svds (P, 2, "return_singular_vectors", false);
%! [counts, s] = counted (run);
%! assert (gather (s), single (4 + 2 * cospi (1 / 31) + 2 * cospi ([2 1] / 31)), 1e-5);
%! assert (counts.waits < 100);

%!test  # the smallest of a singular matrix
%! n = 40;
%! L = cupyx.scipy.sparse.diags ({-1, [1, 2 * ones(1, n - 2), 1], -1}, -1:1, [n n]);
%! w = cupyx.scipy.sparse.linalg.eigsh (L, 3, "which", "SM");
%! assert (gather (w), 2 - 2 * cospi ((0:2) / n), 1e-13);

%!test
%! [u, s, vh] = cupyx.scipy.sparse.linalg.svds (diag ([3 0 0 1]), 3, "return_singular_vectors", "u");
%! assert ({gather(s), gather(u.T * u), vh}, {[0 1 3], full(eye (3)), []}, 1e-14);

%!test
%! warning ("off", "Octave:singular-matrix", "local");
%! for singular = {[1 2; 2 4], [1 0; 1 0], [1 1 0; 1 1 0; 0 0 0]}
%!   assert (all (isnan (gather (cupyx.scipy.sparse.linalg.spsolve (singular{1}, singular{1}(:,1))))));
%! endfor
%! assert (gather (cupyx.scipy.sparse.linalg.spsolve (sparse (4), cp.ones (1))), 0.25);

%!warning <spsolve: the matrix is singular> cupyx.scipy.sparse.linalg.spsolve ([1 2; 2 4], [1 1]);
%!error <cg: the operator gave the shape 899> cupyx.scipy.sparse.linalg.cg (@(x) x("1:"), b)
%!error <lsqr: a function has no shape> cupyx.scipy.sparse.linalg.lsqr (@(x) x, b)
%!error <this needs the adjoint>
%! cupyx.scipy.sparse.linalg.lsqr (cupyx.scipy.sparse.linalg.LinearOperator ([900 900], @(x) x), b)
%!error <eigsh: A - sigma \* M is singular> cupyx.scipy.sparse.linalg.eigsh (speye (9), "sigma", 1)
%!error <singular, with a zero on its diagonal>
%! cupyx.scipy.sparse.linalg.spsolve_triangular ([1 0; 1 0], [1 1])
