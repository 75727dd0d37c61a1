%!testif ; fusion_is_on ()
%! assert_as_numpy ("types", 'cp\.(add|astype) ');
