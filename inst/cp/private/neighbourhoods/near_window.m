## [WINDOW, BEFORE] = near_window (NAME, SHAPE, ORIGIN, AXES, RANK, IS_REFLECTED)
##
## The size along all RANK axes of a window that has SHAPE along AXES, and how far
## it starts before its result.  As in SciPy, SHAPE follows the rising axes, and
## so does ORIGIN if AXES are all.

function [window, before] = near_window (name, shape, origin, axes, rank, is_reflected = false)
  count = numel (axes);
  if (numel (shape) != count)
    error ("%s: the window is %d-d, but the filter has %d axes", name, numel (shape), count);
  elseif (any (shape < 1))
    error ("%s: the window must not be empty", name);
  elseif (prod (shape) > 2^26)
    error ("%s: a window has at most %d elements", name, 2^26);
  endif
  shift = near_each (name, "origin", origin, count);
  if (is_reflected)
    shift = -shift - (mod (shape, 2) == 0);
  endif
  if (count == rank)
    window = shape;
    before = floor (window / 2) + shift;
  else
    window = ones (1, rank);
    window(sort (axes) + 1) = shape;
    before = floor (window / 2);
    before(axes + 1) += shift;
  endif
  if (any (before < 0 | before >= window))
    error ('%s: "origin" must keep the centre inside the window', name);
  endif
endfunction
