%!testif ; fusion_is_on ()
%! assert_as_numpy ("products");

## Taken from the left, the first product would have 10^10 elements.
%!test
%! v = cp.asarray (ones (1, 1e5));
%! assert (gather (cp.einsum ("i,j,i,j", v, v, v, v)), 1e10);

%!error <cp.einsum: the subscripts must be a string> cp.einsum (1, 1)
%!error <cp.einsum: character 2 of the subscripts is not a letter> cp.einsum (char ([105 200]), 1)
%!error <cp.einsum: takes at most 4096 characters> cp.einsum (blanks (5000), 1)
%!error <cp.einsum: the axes of "j" differ in length> cp.einsum ("ij,j", ones (2, 3), [1 2])
%!error <cp.einsum: the output has "k", which no array has> cp.einsum ("i->k", [1 2])
%!error <cp.dot: the axes to sum over have the lengths 3 and 2> cp.dot (ones (2, 3), [1 2])
%!error <cp.dot: too few arguments; see "help cp.dot"> cp.dot (1)
%!error <cp.outer: too few arguments> cp.outer ()
