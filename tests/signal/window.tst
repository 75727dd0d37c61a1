%!test
%! x = reshape (1 + sin ((1:600) .^ 2) / 4, 300, 2);
%! for name = {"movsum", "movvar", "movmax", "movmedian", "movmad"}
%!   for width = {5, 8, 40, [200 3]}
%!     assert_as_host (@(x) feval (name{1}, x, width{1}, "Endpoints", "periodic"), {x},
%!                     "types", {"double"}, "norm", 64);
%!   endfor
%! endfor
