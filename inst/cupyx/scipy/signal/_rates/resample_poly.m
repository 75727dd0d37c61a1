## Y = cupyx.scipy.signal.resample_poly (X, UP, DOWN, ...)
##
## X resampled at UP / DOWN times its rate along "axis", by default 0, with a
## low-pass filter that delays nothing. The keywords are "axis", "window", "padtype"
## and "cval". "window" is the filter's taps, or the window by which to design it:
## by default {"kaiser", 5}. "padtype" says what lies beyond the ends: a "mode" of
## cupyx.scipy.signal.upfirdn, or each line's "mean", "median", "minimum" or
## "maximum".
##
## Example:
##   cupyx.scipy.signal.resample_poly (sin (1:20), 3, 2)

function Y = resample_poly (X, UP, DOWN, varargin)
  caller = "cupyx.scipy.signal.resample_poly";
  [axis, window, mode, value] = read_keywords (caller, varargin, "axis", 0, "window", "",
                                               "padtype", "constant", "cval", []);
  up = whole_numbers (caller, "UP", UP, 1, 1);
  down = whole_numbers (caller, "DOWN", DOWN, 1, 1);
  statistic = one_of (caller, "padtype", mode,
                      [{"mean", "median", "minimum", "maximum"}, extension_modes()]);
  if (is_none (value))
    value = 0;
  elseif (! strcmp (mode, "constant"))
    error ('%s: "cval" goes only with the "padtype" "constant"', caller);
  endif
  a = cp.asarray (X);
  [up, down] = num2cell ([up, down] / gcd (up, down)){:};
  if (up == 1 && down == 1)
    Y = a;
    return;
  endif

  if (isempty (window))
    window = {"kaiser", 5};
  endif
  if (is_window_array (window))
    [taps, dtype] = coefficients_of (caller, '"window"', window);
    dtype = cp.result_type (dtype, merge (statistic <= 2, transformed_dtype (a.dtype), a.dtype),
                            "float32");
  else
    most = max (up, down);
    taps = windowed_sinc (caller, 20 * most + 1, [0, 1 / most], window, true);
    dtype = transformed_dtype (a.dtype);
  endif
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  if (statistic <= 4)
    level = {@cp.mean, @cp.median, @cp.min, @cp.max}{statistic} (a, "axis", axis, "keepdims", true);
    level = signal_lines (caller, level, axis, dtype);
    x -= level;
    mode = "constant";
  endif

  ## Zeros in front put the middle tap on an output.
  middle = floor ((rows (taps) - 1) / 2);
  delay = down - mod (middle, down);
  taps = [zeros(delay, 1); up * in_precision_of(dtype, taps)];
  change = [up, down, (middle + delay) / down, ceil(columns (x) * up / down)];
  y = polyphase_filter (caller, taps, x, change, mode, extension_value (caller, value, dtype));
  if (statistic <= 4)
    y += level;
  endif
  Y = from_signal_lines (y, shape, dimension, dtype);
endfunction
