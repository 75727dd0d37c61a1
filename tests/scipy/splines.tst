%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.splines");

%!test
%! x = cp.asarray (magic (40));
%! counts = counted (@() gather (cupyx.scipy.ndimage.rotate (x, 20, "mode", "nearest")));
%! assert (counts.bytes_uploaded, 0);
%! assert (counts.waits <= 2);

## The spline passes through the samples, also on lines too short for SciPy 1.17 to judge.
%!test
%! x = cp.asarray (magic (4)(1:2,1:3));
%! for order = 2:5
%!   y = cupyx.scipy.ndimage.shift (x, 0, "order", order, "mode", "reflect");
%!   assert (gather (y), gather (x), 1e-13);
%! endfor

## A host row is a row of points.
%!assert (gather (cupyx.scipy.ndimage.map_coordinates ([2 4 8], [0.5 1.5], [], 1))(:), [3; 6])

%!error <^cupyx.scipy.ndimage.zoom: unknown keyword "oder">
%! cupyx.scipy.ndimage.zoom (1:3, 2, "oder", 1);
%!error <"order" is given twice> cupyx.scipy.ndimage.zoom (1:3, 2, [], 1, "order", 1)
%!error <needs the shift> cupyx.scipy.ndimage.shift (1:3)
%!error <needs the coordinates> cupyx.scipy.ndimage.map_coordinates (1:3)
%!error <needs a finite angle> cupyx.scipy.ndimage.rotate (eye (2), NaN)
%!error <must be finite> cupyx.scipy.ndimage.zoom (1:3, Inf)
%!error <1 to 8 axes> cupyx.scipy.ndimage.shift (ones (2 * ones (1, 9)), 1)
%!error <at most 8 arguments by position>
%! cupyx.scipy.ndimage.zoom (1:3, 2, [], 1, "wrap", 0, 1, 0, 0);
