%!testif ; fusion_is_on ()
%! assert_as_numpy ("manipulation");

%!testif ; fusion_is_on ()
%! assert_as_numpy ("building");

%!test  # these give the new array, and leave their argument alone
%! a = cp.zeros ([2 2]);
%! results = {cp.put(a, 0, 1), cp.fill_diagonal(a, 1), cp.add.at(a, 0, 1), cp.copyto(a, 1), ...
%!            cp.put_along_axis(a, [0; 1], 1, 1), cp.place(a, a == 0, 1), cp.putmask(a, a == 0, 1)};
%! assert (cellfun (@(b) gather (b.sum ()), results), [1 2 2 4 2 4 4]);
%! assert (gather (a), zeros (2));

%!error <reach outside the array> cp.lib.stride_tricks.as_strided (1:4, [2 3], [16 8])
%!error <"0:x" is not a slice> cp.mgrid ("0:x")
