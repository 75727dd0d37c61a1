## B = cp.lib.stride_tricks.as_strided (A, "shape", SHAPE, "strides", STRIDES)
##
## The array of this SHAPE whose steps along each axis are STRIDES bytes of A, laid
## out in C order.  A stride is a multiple of A.itemsize, and to reach outside A is
## an error.
##
## Example:
##   cp.lib.stride_tricks.as_strided (1:5, [3 3], [8 8])

function b = as_strided (a, varargin)
  name = "lib.stride_tricks.as_strided";
  [shape, strides, ~] = read_keywords (name, varargin, "shape", [], "strides", [],
                                       "writeable", true);
  a = cp.asarray (a);
  if (is_none (shape))
    shape = a.shape;
  endif
  shape = whole_numbers (name, "the shape", shape, 0);
  if (is_none (strides))
    steps = fliplr (cumprod ([1, fliplr(shape)]))(2:end);
  else
    steps = whole_numbers (name, "the strides", strides, -Inf, numel (shape)) / a.itemsize;
  endif
  reach = steps .* (shape - 1);
  if (any (steps != fix (steps)))
    error ("cp.%s: each stride must be a multiple of %d bytes", name, a.itemsize);
  elseif (any (shape == 0))
    b = cp.zeros (shape, a.dtype);
    return;
  elseif (any (reach < 0) || sum (reach) >= a.size)
    error ("cp.%s: the shape and strides reach outside the array", name);
  endif
  places = cp.asarray (0, "int64");
  for k = 1:numel (shape)
    places += iota (shape(k), numel (shape) - k) .* steps(k);
  endfor
  b = cp.ravel (a)(places);
endfunction
