%!testif ; fusion_is_on ()
%! assert_as_numpy ("linalg");

%!test  # rounding in single precision is no rank
%! a = single ([1 2 3].' * [0.1 0.7 0.3]);
%! assert (gather (cp.linalg.pinv (a)), pinv (a), 1e-5);

%!assert (gather (cp.linalg.matrix_rank ([0 2 3])), int64 (1))

%!error <cp.linalg.inv: the matrix is singular> cp.linalg.inv (zeros (2))
%!error <cp.linalg.eigh: the array must not contain Inf or NaN> cp.linalg.eigh (NaN (2))
%!error <cp.linalg.det: the matrices must be square, but are 2 by 3> cp.linalg.det (ones (2, 3))

%!test  # the third argument is "hermitian" only if it is logical
%! assert (gather (cp.linalg.matrix_rank (diag ([1 0.01]), [], 0.1)), int64 (1));
%! assert (gather (cp.linalg.matrix_rank ([1 5; 1 1], [], true)), int64 (1));

%!assert (gather (cp.linalg.cond (zeros (2), "nuc")), Inf)
