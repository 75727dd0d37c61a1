## Y = near_box (NAME, X, AXES, WINDOW, BEFORE, EDGES, CVAL, OUTPUT, IS_GREATEST)
##
## The extrema of whole windows, with one of EDGES for each of AXES.  SciPy takes
## the axes in turn, compares with CVAL as a double, and stores OUTPUT each time.
## Where that can make no difference, the core takes them together.

function x = near_box (name, x, axes, window, before, edges, cval, output, is_greatest)
  if (! isempty (axes) && all (edges == edges(1)) && strcmp (x.dtype, output)
      && (edges(1) != 0 || near_fill (name, cval, output) == cval))
    x = __cpgpu_ndimage_filter__ (name, x, window, before, x.shape, ":", ":", edges(1), real (cval),
                                  "extremum", is_greatest, true);
    return;
  endif
  for k = 1:numel (axes)
    if (edges(k) == 0 && near_fill (name, cval, x.dtype) != cval)
      x = cp.astype (x, "float64");
    endif
    along = (0:numel (window) - 1) == axes(k);
    x = __cpgpu_ndimage_filter__ (name, x, max (window .* along, 1), before .* along, x.shape, ":",
                                  ":", edges(k), real (cval), "extremum", is_greatest, true);
    x = near_cast (x, output);
  endfor
  x = cp.astype (x, output);
endfunction
