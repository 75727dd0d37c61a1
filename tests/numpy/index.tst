%!testif ; fusion_is_on ()
%! assert_as_numpy ("index");

%!testif ; fusion_is_on ()
%! assert_as_numpy ("index_text");
