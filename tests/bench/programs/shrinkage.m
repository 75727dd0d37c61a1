function [work, inputs] = shrinkage (small)
  ## Outliers clipped and small values zeroed, by masks and thresholds.
  work = @clean;
  inputs = {(spread(merge (small, 2^14, 2^25), 1) - 0.5) .^ 3};
endfunction

function x = clean (x)
  for step = 1:10
    limit = 2.5 * sqrt (mean (x .^ 2));
    x(x > limit) = limit;
    x(x < -limit) = -limit;
    x(abs (x) < 0.01 * limit) = 0;
  endfor
  x = abs (x(x != 0));
endfunction
