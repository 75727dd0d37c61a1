## Apply the function NAME to the slices of VALS along DIM that have the same entry
## in GROUPS, whose entries are from 1 to COUNT.  VALS may be one value for all.
## SIZES lies along DIM.  Only a sum is meaningful for an empty group.

function [a, sizes] = group_statistic (name, groups, count, vals, dim)
  if (any (strcmp (name, {"numel", "length"}))
      || (strcmp (name, "sum") && isscalar (vals) && isa (vals, "double") && vals == 1))
    a = sizes = along (__cpgpu__ ("count_groups", groups, count), dim);
    return;
  endif
  vals = gpuarray (vals);
  if (isscalar (vals))
    vals = repmat (vals, numel (groups), 1);
  endif
  reduce = @(how, x) reduce_groups (groups, count, how, x, dim);
  each = ndims (vals) + 1;
  switch (name)
    case {"sum", "prod", "min", "max"}
      [a, sizes] = reduce (name, vals);
    case "any"
      [a, sizes] = reduce ("max", any (vals, each));
    case "all"
      [a, sizes] = reduce ("min", all (vals, each));
    case "nnz"
      [a, sizes] = reduce ("sum", vals != 0);
    case "sumsq"
      [a, sizes] = reduce ("sum", sumsq (vals, each));
    case "mean"
      [a, sizes] = reduce ("sum", vals);
      a ./= sizes;
    case {"var", "std"}
      [a, sizes] = reduce ("sum", vals);
      centered = cast (vals, underlyingType (a)) - (a ./ sizes)(groups);
      a = reduce ("sum", sumsq (centered, each)) ./ max (sizes - 1, 1);
      if (strcmp (name, "std"))
        a = sqrt (a);
      endif
    case "median"
      [a, sizes] = group_median (groups, count, vals);
  endswitch
endfunction

function [a, sizes] = reduce_groups (groups, count, how, x, dim)
  [a, sizes] = __cpgpu__ ("reduce_groups", groups, count, how, x, dim);
  sizes = along (sizes, dim);
endfunction

function v = along (v, dim)
  v = reshape (v, [ones(1, dim - 1), numel(v), 1]);
endfunction

function [a, sizes] = group_median (groups, count, vals)
  [vals, order] = sort (vals);
  [~, order] = sort (groups(order));
  vals = vals(order);
  sizes = __cpgpu__ ("count_groups", groups, count);
  last = cumsum (sizes);
  at = @(places) vals(max (places, 1));
  low = at (last - floor (sizes / 2));
  high = at (last - floor (max (sizes - 1, 0) / 2));
  a = otherwise_use (low, mod (sizes, 2), median ([low, high], 2));
  if (isfloat (a))
    a = merge (isnan (at (last)), NaN (underlyingType (a)), a);
  endif
endfunction
