## MATLAB's "reverse" and "forward" for the running totals.

%!test
%! A = reshape ([3 -1 4 1 NaN 9 2 -6 5 3 5 8], 2, 3, 2);
%! for f = {@cumsum, @cumprod, @cummax, @cummin}
%!   for dim = [1, 2]
%!     assert (gather (f{1} (gpuarray (A), dim, "reverse")), flip (f{1} (flip (A, dim), dim), dim));
%!   endfor
%!   assert (gather (f{1} (gpuarray (A), "forward")), f{1} (A));
%!   assert (size (f{1} (gpuarray (zeros (0, 3)), "reverse")), [0, 3]);
%! endfor
%! x = mod ((1:5000) .^ 2, 17);
%! assert (gather (cumsum (gpuarray (x), "reverse")), flip (cumsum (flip (x))));
%! assert (gather (cumsum (gpuarray (x), 3, "reverse")), x);

%!testif ; octave_major () < 11
%! [w, at] = cummax (gpuarray ([1 5 2 5 3]), "reverse");
%! assert ({gather(w), gather(at)}, {[5 5 5 5 3], [4 4 4 4 5]});
%! assert (gather (cumsum (gpuarray (int8 ([100 100 1])), "reverse", "native")), int8 ([127 101 1]));

%!error cumsum (gpuarray (1:3), "reverse", "forward")
