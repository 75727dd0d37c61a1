## The comparisons with SciPy are in special/, in parts that a GPU compiles side by side.

%!testif ; fusion_is_on ()
%! ## They fuse with their neighbours, and a real argument outside the domain brings no wait.
%! x = cp.asarray (linspace (-2, 2, 50));
%! gather (x);
%! f = @() cupyx.scipy.special.xlogy (x, cupyx.scipy.special.k0 (2 * x)) + 1;
%! [counts, y] = counted (f);
%! assert ([counts.launches, counts.waits, counts.bytes_downloaded], [1, 1, 0]);
%! assert (y.dtype, "float64");
%! assert (isnan (gather (y)), gather (x) < 0);

%!error <cupyx.scipy.special.jv: argument 1 must be real> cupyx.scipy.special.jv (1i, 2)
%!error <cupyx.scipy.special.beta: takes at least 2 arguments> cupyx.scipy.special.beta (1)
%!error <cupyx.scipy.special.erf: argument 1 must be a full> cupyx.scipy.special.erf ({1})
%!error <cupyx.scipy.special.softmax: axis 1 is out of bounds> cupyx.scipy.special.softmax (1:2, 1)
%!error <needs "return_sign"> [y, s] = cupyx.scipy.special.logsumexp (1:2)
