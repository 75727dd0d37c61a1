## Y = near_rank (NAME, X, RANK_OF, SIZE, FOOTPRINT, OUTPUT, MODE, CVAL, ORIGIN, AXES)
##
## The rank filters.  RANK_OF gives the rank from the number of elements in the
## window.  A negative one counts from the top.

function y = near_rank (name, x, rank_of, shape, footprint, output, mode, cval, origin, axes)
  [x, output] = near_input (name, x, output, false);
  axes = near_axes (name, axes, x.ndim);
  if (! is_none (footprint))
    [footprint, shape] = near_array (name, "footprint", footprint);
    taps = find (footprint != 0);
    count = numel (taps);
  elseif (! is_none (shape))
    shape = near_each (name, "size", shape, numel (axes));
    taps = ":";
    count = prod (shape);
  else
    error ('%s: "size" or "footprint" must be given', name);
  endif
  [window, before] = near_window (name, shape, origin, axes, x.ndim);
  rank = rank_of (count);
  rank += count * (rank < 0);
  if (rank < 0 || rank >= count)
    error ("%s: the rank must be among the window's %d elements", name, count);
  endif

  is_extremum = rank == 0 || rank == count - 1;
  if (is_extremum && count == prod (window))
    edges = zeros (size (window));
    [edges(axes + 1), cval] = near_edges (name, mode, cval, numel (axes));
    used = find (window > 1);
    y = near_box (name, x, used - 1, window, before, edges(used), cval, output, rank > 0);
    return;
  endif
  [edge, cval] = near_edges (name, mode, cval);
  kind = merge (is_extremum, {"extremum", rank > 0, true}, {"rank", rank});
  y = __cpgpu_ndimage_filter__ (name, x, window, before, x.shape, taps, ":", edge,
                                near_fill (name, cval, x.dtype), kind{:});
  y = near_cast (y, output);
endfunction
