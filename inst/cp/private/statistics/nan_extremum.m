## Y = nan_extremum (CALLER, A, OPTIONS)
##
## cp.nanmin, cp.nanmax, cp.nanargmin and cp.nanargmax, as CALLER names them.

function y = nan_extremum (caller, a, options)
  keywords = {"axis", [], "keepdims", false, "initial", [], "where", []};
  given = cell (1, merge (caller(4) == "a", 2, 4));
  [given{:}] = read_keywords (caller, options, keywords{1:2 * numel (given)});
  [axis, keepdims] = given{1:2};
  reduce = @(x) __cpgpu__ (["cp.", caller(4:end)], x, given{:});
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
  if (numel (given) > 2 && ! is_none (given{3}))
    return;
  endif
  all_missing = cp.all (missing, axis, keepdims);
  if (isfloat (y))
    y = cp.where (all_missing, NaN, y);
  elseif (cp.any (all_missing))
    error ("%s: a slice is all NaN", full_name_of (caller));
  endif
endfunction
