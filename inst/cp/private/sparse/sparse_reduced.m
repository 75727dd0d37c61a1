## Y = sparse_reduced (CALLER, M, NAME, GIVEN)
##
## The method NAME of M that works along an axis: sum, mean, max, min, count_nonzero or getnnz.

function y = sparse_reduced (caller, m, name, given)
  if (any (strcmp (name, {"sum", "mean"})))
    [axis, dtype] = read_keywords (caller, given, "axis", [], "dtype", "");
  else
    axis = read_keywords (caller, given, "axis", []);
  endif
  if (! is_none (axis))
    axis = __cpgpu_axes__ (caller, axis, numel (m.shape));
  endif
  is_whole = is_none (axis) || numel (axis) == numel (m.shape);
  if (is_whole)
    axis = [];
  elseif (isempty (axis))
    error ('%s: "axis" must name an axis', caller);
  endif
  extent = merge (is_whole, prod (m.shape), m.shape(axis + 1));
  switch (name)
    case "sum"
      y = total (m, axis);
    case "mean"
      y = total (m, axis) ./ extent;
    case {"max", "min"}
      y = extremum (caller, m, name, axis, extent);
    otherwise
      if (! is_whole)
        y = total (sparse_mapped (m, @(x) x != 0), axis);
      elseif (strcmp (name, "getnnz"))
        y = sparse_count (m);
      else
        y = gather (nnz (m.engine));
      endif
      return;
  endswitch
  if (! (is_whole || m.is_array))
    y = cp.expand_dims (y, axis);
  endif
  if (any (strcmp (name, {"max", "min"})))
    if (! is_whole)
      y = sparse_of (caller, y, m.is_array);
    endif
  elseif (! isempty (dtype))
    y = cp.astype (y, dtype);
  endif
endfunction

function y = total (m, axis)
  if (isempty (axis))
    y = cp.sum (__cpgpu__ ("matrix_elements", m.engine, m.dtype));
  else
    units = cp.ones (m.shape(axis + 1), "dtype", strrep (m.dtype, "bool", "int64"));
    y = __cpgpu__ ("matrix_apply", m.engine, m.dtype, units, 1 - axis);
  endif
endfunction

## A zero takes part wherever a line stores fewer than EXTENT elements.
function y = extremum (caller, m, name, axis, extent)
  [indices{1:2}, values] = sparse_entries (m);
  with_zero = @(x) feval (["cp." name "imum"], x, false);
  if (extent == 0)
    error ("%s: there are no elements to choose from", caller);
  elseif (values.size == 0)
    y = cp.zeros (m.shape(2 - axis)(:)', "dtype", m.dtype);
  elseif (isempty (axis))
    y = feval (["cp." name], values);
    if (values.size < extent)
      y = with_zero (y);
    endif
  elseif (m.dtype(1) == "c")
    error ("%s: along an axis, the matrix must be real", caller);
  else
    [lines, count] = deal (indices{2 - axis}, m.shape(2 - axis));
    numbers = __cpgpu_plain__ (cp.astype (values, "float64"));
    y = __cpgpu__ ("reduce_groups_from_0", __cpgpu_plain__ (lines), count, name, numbers, 1);
    y = __cpgpu_numpy__ (y, count, "float64");
    sizes = group_sums (lines, count);
    y = cp.where (sizes == extent, y, cp.where (sizes == 0, 0, with_zero (y)));
    nans = group_sums (lines, count, cp.astype (cp.isnan (values), "float64"));
    y = cp.astype (cp.where (nans > 0, NaN, y), m.dtype);
  endif
endfunction
