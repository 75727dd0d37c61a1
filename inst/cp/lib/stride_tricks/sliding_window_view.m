## B = cp.lib.stride_tricks.sliding_window_view (A, WINDOW, "axis", AXES)
##
## Every window of the shape WINDOW along AXES, or along all.  The first axes of B
## say where the window is, and the last are its own.  Nothing is copied until B is
## stored.
##
## Example:
##   cp.lib.stride_tricks.sliding_window_view (1:5, 3)

function b = sliding_window_view (a, window, varargin)
  name = "lib.stride_tricks.sliding_window_view";
  [axes, ~] = read_keywords (name, varargin, "axis", [], "writeable", false);
  a = cp.asarray (a);
  if (is_none (axes))
    axes = 0:a.ndim - 1;
  endif
  axes = arrayfun (@(axis) __cpgpu_axes__ (name, axis, a.ndim), whole_numbers (name, "axes", axes));
  window = whole_numbers (name, "the window", window, 0, numel (axes));
  shape = a.shape;
  offsets = num2cell (zeros (size (shape)));
  for k = 1:numel (axes)
    dim = axes(k) + 1;
    if (window(k) > shape(dim))
      error ("cp.%s: a window of %d is longer than its axis", name, window(k));
    endif
    shape(dim) -= window(k) - 1;
    offsets{dim} += iota (window(k), numel (axes) - k);
  endfor
  if (any (window == 0))
    b = cp.zeros ([shape, window], a.dtype);
    return;
  endif
  subscripts = arrayfun (@(dim) iota (shape(dim), a.ndim - dim + numel (axes)) + offsets{dim},
                         1:a.ndim, "UniformOutput", false);
  b = a(subscripts{:});
endfunction
