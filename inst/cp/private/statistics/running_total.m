## Y = running_total (CALLER, A, OPTIONS)
##
## cp.cumsum, cp.cumprod, and their nan and cumulative_ forms, as CALLER names them.

function y = running_total (caller, a, options)
  identity = any (strfind (caller, "prod"));
  is_standard = strncmp (caller, "cumulative", 10);
  keywords = {"axis", [], "dtype", "", "include_initial", false};
  given = keywords(2:2:end);
  count = 2 + is_standard;
  [given{1:count}] = read_keywords (caller, options, keywords{1:2 * count});
  [axis, dtype, with_initial] = given{:};
  if (is_standard && is_none (axis) && cp.ndim (a) > 1)
    error ('%s: an array of more than one axis needs "axis"', full_name_of (caller));
  endif
  [a, axis] = one_axis (caller, a, axis);
  if (strncmp (caller, "nan", 3))
    a = cp.where (cp.isnan (a), identity, a);
  endif
  if (isempty (dtype))
    dtype = merge (isfloat (a), a.dtype, merge (a.dtype(1) == "u", "uint64", "int64"));
  endif

  ## Bools are counted, and halves worked on in single.
  working = merge (dtype(1) == "b", "int64", strrep (dtype, "float16", "float32"));
  y = cp.astype (cp.astype (a, dtype), working);
  y = cp.astype (__cpgpu__ (merge (identity, "numpy cumprod", "numpy cumsum"), y, axis + 1), dtype);
  if (with_initial)
    shape = y.shape;
    shape(axis + 1) = 1;
    y = cp.concatenate ({cp.full(shape, identity, dtype), y}, axis);
  endif
endfunction
