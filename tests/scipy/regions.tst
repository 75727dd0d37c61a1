%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.regions");

## Only the closing wait of `counted`.
%!test
%! x = cp.asarray (magic (40));
%! index = cp.arange (1, 9);
%! labels = @() cupyx.scipy.ndimage.label (x > 900);
%! for f = {labels, @() cupyx.scipy.ndimage.distance_transform_edt (x > 90), ...
%!          @() cupyx.scipy.ndimage.center_of_mass (x, labels (), index)}
%!   counts = counted (f{1});
%!   assert ([counts.waits, counts.bytes_uploaded], [1, 0]);
%! endfor

%!error <^cupyx.scipy.ndimage.label: the structure must be symmetric>
%! cupyx.scipy.ndimage.label (eye (3), triu (ones (3)));
%!error <sampling must be finite> cupyx.scipy.ndimage.distance_transform_edt (eye (3), NaN)
%!error <arrays are values> cupyx.scipy.ndimage.distance_transform_edt (1:3, "distances", 1:3)
%!error <only 2 axes> [i, j, k] = cupyx.scipy.ndimage.center_of_mass (eye (3))
