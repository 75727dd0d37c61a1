%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.linalg");

%!test  # given factors, a solve can run ahead of the host
%! a = magic (5);
%! [lu, piv] = cupyx.scipy.linalg.lu_factor (a);
%! b = cp.arange (5, "dtype", "float64");
%! solve = @() cupyx.scipy.linalg.lu_solve ({lu, piv}, b, "check_finite", false);
%! assert (gather (solve ())', a \ (0:4)', 1e-14);
%! assert (counted (solve).waits, counted (@() b + 1).waits);

%!assert (gather (cupyx.scipy.linalg.expm ([1 20; -20 1])),
%!        e * [cos(20), sin(20); -sin(20), cos(20)], 1e-13)

%!warning <lu_factor: the matrix is singular> cupyx.scipy.linalg.lu_factor ([1 2; 2 4]);
%!error <lu_solve: each pivot must be> cupyx.scipy.linalg.lu_solve ({eye(2), [0 2]}, [1 1])
%!error <lu_solve: there must be a pivot for each> cupyx.scipy.linalg.lu_solve ({eye(2), 0}, [1 1])
%!error <lu_solve: the factors must be the cell> cupyx.scipy.linalg.lu_solve (eye (2), [1 1])
%!error <solve_triangular: "trans" must be> cupyx.scipy.linalg.solve_triangular (eye (2), [1 1], 3)
%!error <^cupyx.scipy.linalg.expm: the matrices must be square> cupyx.scipy.linalg.expm (ones (2, 3))
