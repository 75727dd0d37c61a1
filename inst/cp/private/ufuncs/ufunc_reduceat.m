## Y = ufunc_reduceat (NAME, A, INDICES, "axis", 0, "dtype", DTYPE)
##
## cp.NAME.reduceat.

function y = ufunc_reduceat (name, varargin)
  caller = [name, ".reduceat"];
  [a, starts, axis, dtype] = read_keywords (caller, varargin, "array", [], "indices", [],
                                            "axis", 0, "dtype", "");
  if (is_none (starts))
    error ('cp.%s: needs "indices"', caller);
  endif
  [a, axis] = one_axis (caller, with_rank (caller, ufunc_lanes (caller, name, a, dtype), 1), axis);
  n = a.shape(axis + 1);
  starts = cp.ravel (with_rank (caller, checked_places (caller, starts, n, "strict"), 0, 1));
  if (starts.size == 0 || a.size == 0)
    y = index_along (a, axis, starts);
    return;
  endif
  ## A run that would end before it starts has its first element alone.
  lengths = cp.maximum (cp.diff (starts, "append", n), 1);
  groups = cp.repeat (iota (starts.size), lengths);
  places = iota (groups.size) + (starts + lengths - cp.cumsum (lengths))(groups);
  a = cp.moveaxis (a, axis, 0);
  shape = a.shape;
  lanes = cp.reshape (a, [n, prod(shape(2:end))], "order", "F")(places);
  y = combined_groups (name, lanes, groups, starts.size);
  y = cp.moveaxis (cp.reshape (y, [starts.size, shape(2:end)], "order", "F"), 0, axis);
endfunction
