## RESULTS = __cpgpu_filters__.ordered (NAME, A, NTHS, DOMAIN, PADDING, HEIGHTS)
##
## A cell of what ordfiltn gives for each of NTHS.  It is empty if the call is for
## the host: an invalid one, or one that meets NaN, whose place in the order
## depends on the steps of the package's selection.

function results = ordered (name, a, nths, domain, padding, heights = 0)
  results = {};
  if (! (__cpgpu_filters__.is_image (a) && __cpgpu_filters__.is_image (domain)))
    return;
  endif
  domain = gather (domain);
  if (isscalar (domain) && domain >= 1 && domain == fix (domain) && domain <= min (size (a)))
    domain = true (double (domain) * ones (1, ndims (a)));
  elseif (isscalar (domain) || any (isnan (domain(:))))
    return;
  endif
  type = classUnderlying (a);
  [edge, fill] = __cpgpu_filters__.edge_of (padding, type);
  window = size (domain);
  taps = find (domain);
  if (ndims (a) != numel (window) || any (size (a) < window) || isempty (edge) || isnan (fill)
      || any (nths < 1 | nths > numel (taps) | nths != fix (nths))
      || ! (isreal (heights) && all (isfinite (heights(:))))
      || ! (isscalar (heights) || size_equal (heights, domain))
      || (isfloat (a) && gather (any (isnan (a(:))))))
    return;
  endif

  near = {name, a, window, floor((window - 1) / 2), size(a), taps, ":", edge, fill};
  if (any (heights(:)))
    sorted = sorted_windows (__cpgpu__ ("neighbourhood_filter", near{:}, "pad"), size (a), window,
                             taps(:), feval (type, heights(taps)(:)));
    results = {reshape(sorted(nths,:), size (a))};
  else
    for nth = nths
      results{end+1} = __cpgpu__ ("neighbourhood_filter", near{:}, "rank", nth - 1);
    endfor
  endif
endfunction

## A column for each result.
function sorted = sorted_windows (padded, shape, window, taps, heights)
  places = reshape (gpuarray (1:numel (padded)), size (padded));
  spans = @(lengths) arrayfun (@(n) 1:n, lengths, "UniformOutput", false);
  [corners, offsets] = deal (spans (shape), spans (window));
  places = places(offsets{:})(:)(taps) - 1 + places(corners{:})(:).';
  seen = reshape (padded(places), size (places));
  if (islogical (seen))
    sorted = sort (seen | heights, 1);
  else
    sorted = sort (seen + heights, 1);
  endif
endfunction
