## Y = ufunc_accumulate (NAME, A, "axis", 0, "dtype", DTYPE)
##
## cp.NAME.accumulate.

function y = ufunc_accumulate (name, varargin)
  caller = [name, ".accumulate"];
  [a, axis, dtype] = read_keywords (caller, varargin, "array", [], "axis", 0, "dtype", "");
  y = with_rank (caller, ufunc_lanes (caller, name, a, dtype), 1, merge (is_none (axis), 1, Inf));
  [y, axis] = one_axis (caller, y, axis);
  n = y.shape(axis + 1);
  traits = ufunc_traits (name);
  part = @(x, varargin) index_along (x, axis, cp.slice (varargin{:}));
  if (y.size == 0)
    return;
  elseif (any (strcmp (name, {"add", "multiply"})))
    y = running_total (merge (name(1) == "a", "cumsum", "cumprod"), y, {axis, y.dtype});
  elseif (any (strcmp (name, {"maximum", "minimum", "fmax", "fmin"})) && ! iscomplex (y))
    scan = merge (any (name == "x"), @cummax, @cummin);
    run = @(x) __cpgpu_numpy__ (scan (__cpgpu_plain__ (x), axis + 1), x.shape, x.dtype);
    if (isfloat (y) && name(1) == "m")
      y = cp.where (cp.cumsum (cp.isnan (y), axis) > 0, NaN, run (y));
    else
      y = run (y);
    endif
  elseif (traits.is_associative)
    for reach = 2 .^ (0:nextpow2 (n) - 1)
      y = cp.concatenate ({part(y, reach), traits.apply(part (y, -reach), part (y, reach, []))},
                          axis);
    endfor
  else
    steps = {part(y, 1)};
    for k = 1:n - 1
      steps{k + 1} = traits.apply (steps{k}, part (y, k, k + 1));
    endfor
    y = cp.concatenate (steps, axis);
  endif
endfunction
