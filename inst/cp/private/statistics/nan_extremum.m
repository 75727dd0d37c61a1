## Y = nan_extremum (CALLER, A, OPTIONS)
##
## cp.nanmin, cp.nanmax, cp.nanargmin and cp.nanargmax, as CALLER names them.

function y = nan_extremum (caller, a, options)
  [axis, keepdims] = read_keywords (caller, options, "axis", [], "keepdims", false);
  reduce = @(x) __cpgpu__ (["cp.", caller(4:end)], x, axis, keepdims);
  a = cp.asarray (a);
  if (! isfloat (a))
    y = reduce (a);
    return;
  endif
  loser = merge (strcmp (caller(end-2:end), "min"), Inf, -Inf);
  if (a.dtype(1) == "c")
    loser = complex (loser, loser);
  endif
  missing = cp.isnan (a);
  y = reduce (cp.where (missing, loser, a));
  all_missing = cp.all (missing, axis, keepdims);
  if (isfloat (y))
    y = cp.where (all_missing, NaN, y);
  elseif (cp.any (all_missing))
    error ("%s: a slice is all NaN", full_name_of (caller));
  endif
endfunction
