%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.special", 'special\.[h-j]');
