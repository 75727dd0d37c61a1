%!testif ; fusion_is_on ()
%! assert_as_numpy ("unary", '^(?!.*cp\.[a-f]).');
