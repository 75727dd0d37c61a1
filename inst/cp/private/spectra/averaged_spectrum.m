## [F, P] = averaged_spectrum (CALLER, ARRAYS, OPTIONS)
##
## cupyx.scipy.signal.welch of the one array in the cell ARRAYS, or csd of the two.

function [f, p] = averaged_spectrum (caller, arrays, options)
  [keywords{1:8}, axis, average] = ...
    read_keywords (caller, options, "fs", 1, "window", "hann", "nperseg", [], "noverlap", [],
                   "nfft", [], "detrend", "constant", "return_onesided", true,
                   "scaling", "density", "axis", -1, "average", "mean");
  takes_mean = one_of (caller, "average", average, {"mean", "median"}) == 1;
  dtype = cp.result_type (arrays{:});
  precision = cp.result_type (dtype, "complex64");
  count = numel (arrays);
  x = others = cell (1, count);
  for k = 1:count
    [x{k}, others{k}, dimension] = signal_lines (caller, arrays{k}, axis, precision);
    others{k}(dimension) = [];
  endfor
  shape = others{1};
  if (count == 2)
    shape = joint_shape (caller, others{:});
  endif
  before = mod (signal_real (caller, '"axis"', axis), numel (shape) + 1);
  lengths = [columns(x{1}), columns(x{end})];
  if (isempty (x{1}) || isempty (x{end}))
    f = p = cp.zeros ([shape(1:before), min(lengths), shape(before + 1:end)]);
    return;
  endif

  plan = segment_plan (caller, max (lengths), dtype, keywords{:}, 2);
  for k = 1:count
    z = planned_spectra (caller, cut_or_padded (x{k}, 2, max (lengths)), others{k}, plan);
    x{k} = reshape (z, [rows(z), columns(z), ones(1, numel (shape) - numel (others{k})), others{k}]);
  endfor
  segments = columns (z);
  if (count == 2)
    p = __cpgpu__ ("spectral_product", conj (x{1}), x{2});
  endif
  if (takes_mean && count == 1)
    p = sumsq (z, 2) / segments;
  elseif (takes_mean)
    p = sum (p, 2) / segments;
  else
    ## The median of so many draws from an exponential distribution, as a share of their mean.
    k = 2:2:segments - 1;
    bias = 1 + sum (1 ./ (k + 1) - 1 ./ k);
    if (count == 1)
      p = median (sumsq (z, 4), 2) / bias;
    else
      p = complex (median (real (p), 2), median (imag (p), 2)) / bias;
    endif
  endif
  [f, sides] = planned_frequencies (plan);
  p = __cpgpu__ ("spectral_product", p, in_precision_of (precision, sides));
  p = reshape (p, rows (p), prod (shape(1:before)), []);
  shape = [shape(1:before), rows(p), shape(before + 1:end)];
  p = __cpgpu_numpy__ (permute (p, [2 1 3]), shape, plan.dtypes{count});
endfunction
