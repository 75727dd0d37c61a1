## Y = zero_phase (CALLER, PASS, A, AXIS, DTYPE, KIND, MARGIN, TAPS)
##
## Pad the array A as the keywords "padtype" and "padlen" say, for a filter of so many
## TAPS, and run PASS over it both ways: see __cpgpu_signals__.both_ways.

function y = zero_phase (caller, pass, a, axis, dtype, kind, margin, taps)
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  if (is_none (kind))
    margin = 0;
  else
    one_of (caller, "padtype", kind, {"odd", "even", "constant"});
    if (is_none (margin))
      margin = 3 * taps;
    else
      margin = max (signal_real (caller, '"padlen"', margin, -Inf), 0);
    endif
  endif
  if (columns (x) <= margin)
    error ('%s: the axis must be longer than "padlen", which is %d', caller, margin);
  elseif (margin > 0)
    x = padded_signal (x, margin, kind, a.dtype);
  endif
  y = __cpgpu_numpy__ (__cpgpu_signals__.both_ways (pass, x, margin), shape, dtype);
endfunction
