## [F, SIDES] = planned_frequencies (PLAN)
##
## The frequencies of the spectra, as an array of cp.  SIDES is a plain column, or 1, that
## tells for how many frequencies each stands.

function [f, sides] = planned_frequencies (plan)
  n = plan.points;
  if (plan.half)
    k = gpuarray (0:floor (n / 2));
    sides = (1 + (k > 0 & k < n / 2)).';
  else
    k = gpuarray (0:n - 1);
    k -= n * (k >= n / 2);
    sides = 1;
  endif
  f = __cpgpu_numpy__ (k * (plan.rate / n), numel (k), "float64");
endfunction
