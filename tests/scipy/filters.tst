%!testif ; fusion_is_on ()
%! assert_as_numpy ("scipy.filters");

%!shared x
%! x = cp.asarray (magic (4));
%!error <^cupyx.scipy.ndimage.convolve: "weights" must be given> cupyx.scipy.ndimage.convolve (x)
%!error <^cupyx.scipy.ndimage.sobel: "output" must be a dtype> cupyx.scipy.ndimage.sobel (x, 0, x)
%!error <median_filter: unknown keyword "sise"> cupyx.scipy.ndimage.median_filter (x, "sise", 3)
%!error <median_filter: "size" is given twice> cupyx.scipy.ndimage.median_filter (x, 3, "size", 3)
%!error <^cupyx.scipy.signal.medfilt: a window has from 1 to> cupyx.scipy.signal.medfilt (x, 1e9 + 1)
%!error <gaussian_filter: the radius must be> cupyx.scipy.ndimage.gaussian_filter (x, 1e300)

## Only reading the result, and `counted` itself, wait.
%!testif ; fusion_is_on ()
%! counts = counted (@() gather (cupyx.scipy.ndimage.gaussian_filter (x, 2)));
%! assert ([counts.launches, counts.waits], [2 2]);
%! counts = counted (@() gather (cupyx.scipy.ndimage.binary_fill_holes (x > 5)));
%! assert (counts.launches <= 9 && counts.waits == 2);
