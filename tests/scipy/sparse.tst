%!function A = csr (varargin)
%!  A = cupyx.scipy.sparse.csr_matrix (varargin{:});
%!endfunction

%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.sparse");

%!test  # Octave's sparse matrices go in, and come out
%! for S = {sparse([1 0 2; 0 0 3]), sparse([1i 0; 0 2]), sparse(logical ([1 0; 1 1])), sparse(2, 0)}
%!   assert (gather (csr (S{1})), S{1});
%!   assert (csr (gpuarray (S{1})).get (), S{1});
%!   assert (gather (gpuarray (csr (S{1}))), S{1});
%! endfor
%! S = sparse ([0.1 0; 2 3]);
%! A = csr (S);
%! assert (gather (A.astype ("float32")), sparse (double (single (full (S)))));
%! assert (iscomplex (gather (A.astype ("complex64"))));
%! assert (gather (S * A + A * S - S), 2 * S * S - S, 1e-15);
%! assert ({size(A), rows(A), nnz(A), issparse(A), isequal(A, S)}, {[2 2], 2, 3, true, true});
%! [first, second] = gather (gpuarray (1), A);
%! assert ({first, second}, {1, S});
%! [i, j, v] = find (S);
%! assert (gather (csr ({v, {i - 1, j - 1}})), S);

%!test  # a host row of two whole numbers is a shape, and integers are held as float64
%! assert (csr ([2 3]).shape, [2 3]);
%! assert (csr (cp.asarray ([2 3])).shape, [1 2]);
%! assert (csr (int8 (magic (3))).dtype, "float64");

%!testif ; fusion_is_on ()  # a product fuses with what is done to it
%! S = gallery ("poisson", 40);
%! A = csr (S);
%! x = cp.asarray (sin (1:1600));
%! step = @() gather (x - 0.1 * A * x + A.T.dot (x));
%! step ();
%! [counts, y] = counted (step);
%! assert (y', gather (x)' + 0.9 * S * gather (x)', 1e-14);
%! assert ([counts.launches, counts.bytes_uploaded], [1, 0]);

%!test  # lists are shown as given, can be written to, and are values
%! A = B = cupyx.scipy.sparse.coo_matrix ({[1 0 3 4], {[1 0 1 1], [0 0 1 1]}});
%! A.data(0) = 9;
%! A.data .*= 2;
%! assert (gather (A.toarray ()), [0 0; 18 14]);
%! assert (gather (full (B)), [0 0; 1 7]);
%! assert ([A.nnz, A.sum_duplicates().nnz, A.tocsr().nnz, A.getnnz()], [4 2 2 4]);
%! A = A.setdiag ([5 6]);
%! A(A > 10) = -1;
%! A(0, :) = csr (cp.asarray ([0 8]));
%! assert (gather (A.toarray ()), [0 8; -1 6]);
%! assert (gather (A.data(end)), 6);

%!test  # no step makes the matrix full
%! n = 1e6;
%! A = csr ({[1 2], {[0, n - 1], [n - 1, 5]}}, [n, n]);
%! B = (A * A + A.T .* 2).multiply (A.T != 0);
%! assert (gather (B(5, -1)), 4);
%! assert (cupyx.scipy.sparse.kron (A, [1 2; 0 3]).nnz, 6);

%!test
%! A = cupyx.scipy.sparse.random (50, 40, 0.1, "csr", "float32", 7);
%! assert ({A.nnz, A.format, A.dtype}, {200, "csr", "float32"});
%! assert (isequal (A, cupyx.scipy.sparse.rand (50, 40, 0.1, "dtype", "float32", "rng", 7)));
%! [i, j, v] = find (gather (A));
%! assert ([mean(i) / 51, mean(j) / 41, mean(v)], [0.5 0.5 0.5], 0.1);
%! B = cupyx.scipy.sparse.random_array ([6 5], 0.9, "data_sampler", @(n) cp.ones (n));
%! assert (gather (B.sum ()), 27);

%!shared A
%! A = cupyx.scipy.sparse.csr_matrix (magic (3));
%!error <operator \*: the shapes \(3, 3\) and \(2,\) do not conform> A * cp.ones (2)
%!error <operator \+: a scalar other than 0> A + 1
%!error <operator \\: the divisor must be a scalar> A \ cp.ones (3)
%!error <setdiag: matrices are values> A.setdiag (0);
%!error <csr_matrix.nothing: there is no such> A.nothing
%!error <"csr" matrix has no "row"> A.row
%!error <data and the indices must have one length> A.data = [1 2];
%!error <elements cannot be deleted> A(0, :) = [];
%!error <use its hstack> horzcat (A, A)
%!error <csr_matrix: a sparse matrix is bool, .* not int32> csr (A, "dtype", "int32")
%!error <csr_matrix: "shape" is \[2 2\]> csr (A, [2 2])
%!error <csr_matrix: the indices must be whole> csr ({[1 2], {[0 0.5], [0 1]}})
%!error <csr_matrix: the indices must be whole> csr ({[1 2], {[0 NaN], [0 1]}})
%!error <csr_matrix: INDPTR must rise> csr ({[1 2], [0 1], [0 2 1 2]})
%!error <csr_matrix: the index 3 is out of bounds> csr ({1, 3, [0 1]}, [1 3])
%!error <csr_matrix: expected a sparse or dense matrix> csr ("text")
