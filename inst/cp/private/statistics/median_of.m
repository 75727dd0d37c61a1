## Y = median_of (CALLER, A, OPTIONS)
##
## cp.median and cp.nanmedian.

function y = median_of (caller, a, options)
  [axis, keepdims] = read_keywords (caller, options, "axis", [], "keepdims", false);
  [lanes, shape, is_sorted] = sorted_lanes (caller, cp.asarray (a), axis, keepdims);
  if (lanes.shape(1) == 0)
    y = cp.mean (lanes, 0);
  elseif (! is_sorted)
    nans = merge (strcmp (caller, "nanmedian"), "omitnan", "includenan");
    y = __cpgpu_numpy__ (__cpgpu__ ("median", __cpgpu_plain__ (lanes), 1, nans), 1, lanes.dtype);
  else
    dtype = cp.result_type (lanes, 0.5);
    working = cp.astype (lanes("None"), cp.result_type (dtype, "float32"));
    y = cp.astype (__cpgpu__ (["numpy ", caller], working), dtype);
    ## The last value tells whether any is NaN, and the first whether all are.
    telling = last = lanes(-1);
    if (strcmp (caller, "nanmedian"))
      telling = lanes(0);
    endif
    y = cp.where (cp.isnan (telling), last, y);
  endif
  y = cp.reshape (y, shape, "order", "F");
endfunction
