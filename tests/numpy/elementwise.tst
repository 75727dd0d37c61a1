%!testif ; fusion_is_on ()
%! assert_as_numpy ("types");

%!testif ; fusion_is_on ()
%! assert_as_numpy ("unary");
