%!testif ; fusion_is_on ()
%! assert_as_numpy ("statistics");

%!testif ; fusion_is_on ()
%! assert_as_numpy ("reduce");
