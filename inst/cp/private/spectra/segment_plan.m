## PLAN = segment_plan (CALLER, N, DTYPE, FS, WINDOW, NPERSEG, NOVERLAP, NFFT, DETREND,
##                      ONESIDED, SCALING, SHARE)
##
## Check the keywords that SciPy's estimates of spectra share, for signals of N samples
## whose common dtype is DTYPE.  By default 1 / SHARE of each segment overlaps the next.
## The fields:
##
##   window   a column in the precision of the result, scaled as SCALING says
##   step, points, half, trend   as for __cpgpu_signals__.spectra
##   rate     of sampling
##   dtypes   of real and of complex results

function plan = segment_plan (caller, n, dtype, rate, window, span, overlap, points, trend, half,
                              scaling, share)
  plan.rate = signal_real (caller, '"fs"', rate);
  if (! (plan.rate > 0))
    error ('%s: "fs" must be positive', caller);
  elseif (! is_none (span))
    span = fix (signal_real (caller, '"nperseg"', span));
    if (! (span >= 1))
      error ('%s: "nperseg" must be at least 1', caller);
    endif
  endif
  if (! is_window_array (window))
    span = [span, 256](1);
    if (span > n)
      warning ("cpgpu:short-signal", '%s: "nperseg" is %d, but the signal has only %d samples',
               caller, span, n);
      span = n;
    endif
  endif
  window = segment_window (caller, window, span);
  span = rows (window);
  if (span > n)
    error ('%s: "window" is longer than the signal', caller);
  endif
  [plan.step, plan.points] = segment_steps (caller, span, overlap, points, share, span);

  if (is_function_handle (trend))
    plan.trend = trend;
  elseif (ischar (trend) && ! isempty (trend))
    plan.trend = rem (one_of (caller, "detrend", trend, {"linear", "constant", "l", "c"}), 2);
  elseif (isempty (trend) || ! signal_flag (caller, "detrend", trend))
    plan.trend = [];
  else
    error ('%s: "detrend" must be "constant", "linear", a function or false', caller);
  endif
  plan.half = signal_flag (caller, "return_onesided", half) && dtype(1) != "c";
  dtype = cp.result_type (dtype, "complex64");
  plan.dtypes = {merge(dtype(end) == "4", "float32", "float64"), dtype};
  if (one_of (caller, "scaling", scaling, {"density", "spectrum"}) == 1)
    window /= sqrt (plan.rate * sumsq (window));
  else
    window /= abs (sum (window));
  endif
  plan.window = in_precision_of (dtype, window);
endfunction
