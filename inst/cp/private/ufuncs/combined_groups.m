## Y = combined_groups (NAME, LANES, GROUPS, COUNT)
##
## A row for each of COUNT groups: the rows of the matrix LANES that GROUPS puts in
## it, combined in their order by the ufunc cp.NAME.  Each step is cast to the
## dtype of LANES.  A group must not be empty, unless its row is not used.

function y = combined_groups (name, lanes, groups, count)
  [dtype, width] = deal (lanes.dtype, lanes.shape(2));
  total = @(how, x) __cpgpu_numpy__ (__cpgpu__ ("reduce_groups_from_0", __cpgpu_plain__ (groups),
                                                count, how, __cpgpu_plain__ (x), 1),
                                     [count, width], x.dtype);
  if (any (strcmp (name, {"add", "multiply"})) && isfloat (lanes))
    y = total (merge (name(1) == "a", "sum", "prod"), lanes);
  elseif (strcmp (name, "add"))
    y = group_sums (groups(":, None") + count .* iota (width), count * width, lanes);
    y = cp.reshape (y, [count, width], "order", "F");
  elseif (any (strcmp (name, {"maximum", "minimum", "fmax", "fmin"})) && ! iscomplex (lanes))
    y = total (merge (any (name == "x"), "max", "min"), lanes);
    if (isfloat (lanes) && name(1) == "m")
      y = cp.where (total ("max", cp.astype (cp.isnan (lanes), "uint8")), NaN, y);
    endif
  else
    y = by_sorting (ufunc_traits (name), lanes, groups, count);
  endif
endfunction

function y = by_sorting (traits, lanes, groups, count)
  order = cp.argsort (groups);
  lanes = lanes(order);
  sizes = group_sums (groups, count);
  starts = cp.cumsum (sizes) - sizes;
  longest = double (gather (cp.max (sizes)));
  n = groups.size;
  row = @(x, k) x(cp.clip (k, 0, n - 1));
  if (traits.is_associative)
    rank = (iota (n) - starts(groups(order)))(":, None");
    for reach = 2 .^ (0:nextpow2 (longest) - 1)
      lanes = cp.where (rank >= reach, traits.apply (row (lanes, iota (n) - reach), lanes), lanes);
    endfor
    y = row (lanes, starts + sizes - 1);
    return;
  endif
  y = row (lanes, starts);
  for k = 1:longest - 1
    goes_on = sizes(":, None") > k;
    ## The 1 keeps a group that has ended from raising, as a negative power would.
    y = cp.where (goes_on, traits.apply (y, cp.where (goes_on, row (lanes, starts + k), true)), y);
  endfor
endfunction
