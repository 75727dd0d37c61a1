## Y = cp.nanmean (A, "axis", AXIS, "dtype", DTYPE, "keepdims", false)
##
## As cp.mean, skipping NaN.  Where there is nothing else, it is NaN.
##
## Example:
##   cp.nanmean ([1 NaN 3])

function y = nanmean (a, varargin)
  a = cp.asarray (a);
  if (! isfloat (a))
    y = cp.mean (a, varargin{:});
    return;
  endif
  [axis, dtype, keepdims, mask] = read_keywords ("nanmean", varargin, "axis", [], "dtype", a.dtype,
                                                 "keepdims", false, "where", []);
  if (! any (dtype(1) == "fc"))
    error ("cp.nanmean: the dtype must be a floating one");
  endif
  total = cp.nansum (a, axis, cp.result_type (dtype, "float32"), keepdims, "where", mask);
  y = cp.astype (total ./ cp.sum (! cp.isnan (a), axis, [], keepdims, "where", mask), dtype);
endfunction
