## Y = variance_of (CALLER, A, OPTIONS)
##
## cp.var, cp.std, cp.nanvar and cp.nanstd, as CALLER names them.

function y = variance_of (caller, a, options)
  [axis, dtype, ddof, keepdims, correction, mask, center] = read_keywords (caller, options,
    "axis", [], "dtype", "", "ddof", 0, "keepdims", false, "correction", [], "where", [],
    "mean", []);
  if (! is_none (correction))
    if (! isequal (ddof, 0))
      error ('%s: give "ddof" or "correction", not both', full_name_of (caller));
    endif
    ddof = correction;
  endif
  ddof = gather (ddof);
  if (! (isscalar (ddof) && isreal (ddof) && ! ischar (ddof)))
    error ('%s: "ddof" must be a real number', full_name_of (caller));
  endif
  if (! (islogical (keepdims) && isscalar (keepdims)))
    keepdims = ! is_none (keepdims) && read_flags (caller, {keepdims}, "keepdims");
  endif
  a = cp.asarray (a);
  reduced = reduced_axes (caller, a, axis);
  skips = strncmp (caller, "nan", 3) && isfloat (a);
  if (isempty (dtype))
    dtype = cp.real (cp.zeros (1, cp.result_type (a, 0.5))).dtype;
  elseif (! any (dtype(1) == "fc"))
    error ("%s: the dtype must be a floating one", full_name_of (caller));
  endif
  a = cp.astype (a, cp.result_type (a, dtype, "float32"));

  if (is_none (mask) && is_none (center))
    y = __cpgpu__ (merge (skips, "numpy nanvar", "numpy var"), a, sum (2 .^ reduced),
                   double (ddof));
  else
    y = of_chosen (a, reduced, double (ddof), skips, mask, center);
  endif
  if (! keepdims)
    shape = a.shape;
    shape(reduced + 1) = [];
    y = cp.reshape (y, shape);
  endif
  if (any (strfind (caller, "std")))
    y = cp.sqrt (y);
  endif
  y = cp.astype (y, dtype);
endfunction

function y = of_chosen (a, axes, ddof, skips, mask, center)
  if (is_none (mask))
    mask = true;
  endif
  mask = cp.broadcast_to (mask, a.shape);
  if (skips)
    mask = mask & ! cp.isnan (a);
  endif
  if (is_none (center))
    center = cp.mean (a, axes, [], true, mask);
  endif
  freedom = cp.sum (mask, axes, [], true) - ddof;
  y = cp.sum (cp.square (cp.abs (a - cp.asarray (center))), axes, [], true, [], mask);
  y = cp.where (skips & freedom <= 0, NaN, y ./ cp.maximum (freedom, 0));
endfunction
