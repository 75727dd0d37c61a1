## Z = planned_spectra (CALLER, X, OTHERS, PLAN)
##
## The spectra of the segments of the lines X, from signal_lines: a column for each
## segment, and a page for each line.  OTHERS is the shape of the lines' other axes.

function z = planned_spectra (caller, x, others, plan)
  trend = plan.trend;
  if (is_function_handle (trend))
    trend = @(segments) with_users_trend (caller, plan, segments, others);
  endif
  x = reshape (permute (x, [2 1 3]), columns (x), []);
  z = __cpgpu_signals__.spectra (x, plan.window, plan.step, plan.points, plan.half, trend, false);
endfunction

## The user's function gets an array whose last axis runs along the segments.
function x = with_users_trend (caller, plan, x, others)
  [span, count, lines] = size (x);
  shape = [others, count, span];
  a = __cpgpu_numpy__ (permute (x, [3 2 1]), shape, plan.dtypes{1 + iscomplex(x)});
  a = cp.asarray (plan.trend (a));
  if (! isequal (a.shape, shape))
    error ('%s: the function "detrend" must keep the shape of its argument', caller);
  endif
  x = reshape (in_precision_of (plan.dtypes{1}, __cpgpu_plain__ (a)), lines, count, span);
  x = permute (x, [3 2 1]);
endfunction
