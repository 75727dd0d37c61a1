## C = cp.vecdot (A, B, "axis", -1)
##
## The sum of conj (A) times B along one axis.  The other axes broadcast.
##
## Example:
##   cp.vecdot ([1 2; 3 4], [1 10])

function c = vecdot (a, b, varargin)
  [axis, dtype, casting, ~] = read_keywords ("vecdot", varargin, "axis", -1, "dtype", "",
                                             "casting", "same_kind", "order", "K");
  if (! isempty (dtype))
    [a, b] = ufunc_operands ("vecdot", "buifc", {dtype, casting}, a, b);
  endif
  axis = whole_numbers ("vecdot", '"axis"', axis, -Inf, 1);
  along = @(x) axes_last (x, __cpgpu_axes__ ("vecdot", axis, x.ndim));
  a = along (cp.asarray (a));
  b = along (cp.asarray (b));
  if (a.shape(end) != b.shape(end))
    error ("cp.vecdot: the vectors have the lengths %d and %d", a.shape(end), b.shape(end));
  endif
  joint_shape ("vecdot", a.shape, b.shape);
  dtype = cp.result_type (a, b);
  working = merge (strcmp (dtype, "float16"), "float32", dtype);
  terms = conjugated (cp.astype (a, working)) .* b;
  c = cp.astype (cp.sum (terms, "axis", -1, "dtype", working), dtype);
endfunction
