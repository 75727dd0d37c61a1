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
  up = signal_real (caller, "UP", UP, 1);
  down = signal_real (caller, "DOWN", DOWN, 1);
  statistic = one_of (caller, "padtype", mode,
                      [{"mean", "median", "minimum", "maximum"}, upfirdn_modes()]);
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

  if (! isempty (window) && is_window_array (window))
    [taps, dtype] = signal_weights (caller, '"window"', window);
    dtype = cp.result_type (dtype, merge (statistic <= 2, transformed_dtype (a.dtype), a.dtype),
                            "float32");
  else
    taps = low_pass (caller, max (up, down), window);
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
  y = polyphase_filter (caller, taps, x, up, down, (middle + delay) / down,
                        ceil (columns (x) * up / down), mode, upfirdn_value (caller, value, dtype));
  if (statistic <= 4)
    y += level;
  endif
  Y = from_signal_lines (y, shape, dimension, dtype);
endfunction

## Designing it takes longer than most filtering does, so the last with the default window is kept.
function taps = low_pass (caller, factor, window)
  persistent usual = [];
  count = 20 * factor + 1;
  if (! isempty (window))
    taps = windowed_sinc (caller, count, [0, 1 / factor], window, true);
    return;
  elseif (rows (usual) != count)
    usual = windowed_sinc (caller, count, [0, 1 / factor], {"kaiser", 5}, true);
  endif
  taps = usual;
endfunction
