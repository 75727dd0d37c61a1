## Y = near_grey (NAME, X, HOW, OUTPUT, IS_GREATEST, IS_REFLECTED)
##
## The extremum filter that HOW, from near_grey_options, describes.  A dilation is
## the greatest over the reflected window.

function y = near_grey (name, x, how, output, is_greatest, is_reflected = is_greatest)
  if (isempty (how.footprint))
    y = over_box (name, x, how, output, is_greatest, is_reflected);
    return;
  endif
  [window, before] = near_window (name, how.shape, how.origin, how.axes, x.ndim, is_reflected);
  [edge, cval] = near_edges (name, how.mode, how.cval);
  if (is_reflected)
    how.footprint = how.footprint(end:-1:1);
    how.structure = how.structure(end:-1:1);
  endif
  taps = near_taps (how.footprint, window);
  if (! isempty (how.structure) && islogical (x))
    x = cp.astype (x, "uint8");
  endif
  fill = near_fill (name, cval, x.dtype);
  extremum = @(taps, heights) __cpgpu_ndimage_filter__ (name, x, window, before, x.shape, taps,
                                                        heights, edge, fill, "extremum",
                                                        is_greatest, ischar (heights));
  if (isempty (how.structure))
    y = extremum (taps, ":");
  else
    y = with_heights (extremum, taps, merge (is_greatest, 1, -1) * how.structure(taps), x.dtype,
                      is_greatest);
  endif
  y = near_cast (y, output);
endfunction

function y = over_box (name, x, how, output, is_greatest, is_reflected)
  count = numel (how.axes);
  [edges, cval] = near_edges (name, how.mode, how.cval, count);
  origin = near_each (name, "origin", how.origin, count);
  used = how.shape > 1;
  axes = how.axes(used);
  lengths = how.shape(used);
  [rising, order] = sort (axes);
  [window, before] = near_window (name, lengths(order), origin(used)(order), rising, x.ndim,
                                  is_reflected);
  y = near_box (name, x, axes, window, before, edges(used), cval, output, is_greatest);
endfunction

## SciPy adds the first height in double precision, and the others in the input's type.
function y = with_heights (extremum, taps, heights, dtype, is_greatest)
  first = heights(1);
  if (dtype(1) != "f")
    heights = fix (heights);
  endif
  if (first == 0 || strcmp (dtype, "float64"))
    y = extremum (taps, heights);
    return;
  endif
  y = cp.astype (extremum (taps(1), ":"), "float64") + first;
  if (numel (taps) > 1)
    rest = cp.astype (extremum (taps(2:end), heights(2:end)), "float64");
    if (is_greatest)
      y = cp.where (rest > y, rest, y);
    else
      y = cp.where (rest < y, rest, y);
    endif
  endif
endfunction
