## [F, T, S] = short_time_spectra (CALLER, A, AXIS, KEYWORDS, MODE, BOUNDARY, PADDED)
##
## cupyx.scipy.signal.stft and spectrogram.  KEYWORDS is a cell of the last arguments of
## segment_plan, from FS on.

function [f, t, s] = short_time_spectra (caller, a, axis, keywords, mode, boundary, padded)
  a = cp.asarray (a);
  [x, shape, dimension] = signal_lines (caller, a, axis, cp.result_type (a.dtype, "complex64"));
  if (columns (x) == 0 && endsWith (caller, "spectrogram"))
    error ("%s: the axis must not be empty", caller);
  elseif (isempty (x))
    f = t = s = cp.zeros (shape);
    return;
  endif
  plan = segment_plan (caller, columns (x), a.dtype, keywords{:});
  span = rows (plan.window);
  extends = ! is_none (boundary);
  in_zeros = (! extends
              || one_of (caller, "boundary", boundary, {"zeros", "even", "odd", "constant"}) == 1);
  margin = extends * floor (span / 2);
  n = columns (x) + 2 * margin;
  n += padded * mod (mod (span - n, plan.step), span);
  if (in_zeros && plan.half && isempty (plan.trend))
    framing = [margin, plan.step, floor((n - span) / plan.step) + 1, plan.points];
    s = __cpgpu__ ("windowed_spectra", x, plan.window, framing);
  else
    if (extends)
      x = padded_signal (x, margin, boundary, a.dtype);
    endif
    s = planned_spectra (caller, cut_or_padded (x, 2, n), shape((1:end) != dimension), plan);
  endif

  [f, sides] = planned_frequencies (plan);
  switch (mode)
    case "psd"
      s = sumsq (s, 4) .* in_precision_of (plan.dtypes{1}, sides);
    case "magnitude"
      s = abs (s);
    case "angle"
      s = arg (s);
    case "phase"
      s = unwrapped (arg (s));
  endswitch
  [shape(dimension), count, ~] = size (s);
  t = (gpuarray (0:count - 1) * plan.step + ! extends * span / 2) / plan.rate;
  t = __cpgpu_numpy__ (t, count, "float64");
  s = permute (reshape (s, shape(dimension), count, rows (x), []), [3 1 4 2]);
  s = __cpgpu_numpy__ (s, [shape, count], plan.dtypes{1 + strcmp(mode, "complex")});
endfunction

## Angles from -pi to pi jump by less than two turns.
function angles = unwrapped (angles)
  jumps = angles(2:end, :, :) - angles(1:end - 1, :, :);
  turns = cumsum ((jumps < -pi) - (jumps > pi), 1);
  angles = [angles(1, :, :); angles(2:end, :, :) + 2 * pi * turns];
endfunction
