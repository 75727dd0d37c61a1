## Y = quantile_of (CALLER, A, Q, WHOLE, OPTIONS)
##
## cp.quantile and cp.percentile, whose Q are out of WHOLE.

function y = quantile_of (caller, a, q, whole, options)
  [axis, method, keepdims, weights] = read_keywords (caller, options, "axis", [],
    "method", "linear", "keepdims", false, "weights", []);
  a = cp.asarray (a);
  fractions = double (gather (q)(:)) / whole;
  if (a.dtype(1) == "c")
    error ("%s: the array must be real", full_name_of (caller));
  elseif (! (isreal (fractions) && all (fractions >= 0 & fractions <= 1)))
    error ("%s: Q must be from 0 to %d", full_name_of (caller), whole);
  endif
  [lanes, shape, is_sorted] = sorted_lanes (caller, a, axis, keepdims);
  [n, count] = num2cell (lanes.shape){:};
  if (n == 0)
    error ("%s: an empty array has no quantiles", full_name_of (caller));
  endif
  [number, snap, blends] = read_method (caller, method);
  if (! is_none (weights))
    y = by_weights (caller, a, axis, fractions, weights, number);
    y = cp.reshape (y, [cp.shape(q), shape], "order", "F");
    return;
  endif
  is_whole = whole == 1 && ! any (cp.result_type (q)(1) == "fc") && strcmp (method, "linear");
  rules = struct ("first", 0, "snap", snap, "blend", "lower");
  if (blends && ! is_whole)
    if (islogical (a))
      error ("%s: bools cannot be interpolated", full_name_of (caller));
    endif
    rules.blend = "lerp";
    rules.dtype = cp.result_type (a, cp.result_type (a, q ./ 2, 0.5));
  endif
  if (is_sorted)
    element = @(k) cp.reshape (lanes(k), [numel(k), count]);
    elements = @(j, k) deal (element (j), element (k));
    last = lanes(-1);
  else
    elements = @(j, k) selected (lanes, j, k);
    last = cp.max (lanes, 0);
  endif
  y = __cpgpu_statistics__.quantiles (elements, n, fractions, number, rules);
  y = cp.where (cp.isnan (last), last, y);
  y = cp.reshape (y, [cp.shape(q), shape], "order", "F");
endfunction

## A row for each fraction, and a column for each lane in column-major order.
function y = by_weights (caller, a, axis, fractions, weights, number)
  axes = reduced_axes (caller, a, axis);
  weights = cp.astype (weights, "float64");
  if (number != 1)
    error ('%s: only the method "inverted_cdf" takes "weights"', full_name_of (caller));
  elseif (! (isequal (weights.shape, a.shape) || isequal (weights.shape, a.shape(axes + 1))))
    error ("%s: the weights must have the shape of the array, or of its axes",
           full_name_of (caller));
  endif
  if (isequal (weights.shape, a.shape))
    weights = axes_last (weights, axes);
  endif
  a = axes_last (a, axes);
  n = prod (a.shape(end - numel (axes) + 1:end));
  as_lanes = @(x) cp.reshape (cp.broadcast_to (x, a.shape), [a.size / n, n], "order", "F");
  [lanes, weights] = deal (as_lanes (a), as_lanes (weights));
  order = cp.argsort (lanes);
  lanes = cp.take_along_axis (lanes, order);
  shares = cp.cumsum (cp.take_along_axis (weights, order), 1);
  shares = shares ./ shares(":, -1:");
  if (cp.any (weights < 0) || cp.any (cp.isnan (shares)))
    error ("%s: the weights must be finite, at least 0, and not all 0", full_name_of (caller));
  endif
  below = cp.sum (shares < cp.reshape (fractions, [numel(fractions), 1, 1]) | shares == 0, -1);
  y = lanes(iota (lanes.shape(1)), cp.minimum (below, n - 1));
  y = cp.where (cp.isnan (lanes(":, -1")), lanes(":, -1"), y);
endfunction

function [low, high] = selected (lane, j, k)
  [low, high] = __cpgpu__ ("ranked", __cpgpu_plain__ (lane), j + 1, k + 1);
  low = __cpgpu_numpy__ (low, [numel(j), 1], lane.dtype);
  high = __cpgpu_numpy__ (high, [numel(k), 1], lane.dtype);
endfunction

function place = halfway (place)
  place = (floor (place) + ceil (place)) / 2;
endfunction

## The method's NUMBER among the nine, how it moves a place, and whether it goes between values.
function [number, snap, blends] = read_method (caller, method)
  persistent known = {"inverted_cdf",              1, [],       false;
                      "averaged_inverted_cdf",     2, [],       true;
                      "closest_observation",       3, [],       false;
                      "interpolated_inverted_cdf", 4, [],       true;
                      "hazen",                     5, [],       true;
                      "weibull",                   6, [],       true;
                      "linear",                    7, [],       true;
                      "lower",                     7, @floor,   false;
                      "higher",                    7, @ceil,    false;
                      "nearest",                   7, @roundb,  false;
                      "midpoint",                  7, @halfway, true;
                      "median_unbiased",           8, [],       true;
                      "normal_unbiased",           9, [],       true};
  if (! (ischar (method) && any (strcmp (method, known(:,1)))))
    error ('%s: "method" must be one of NumPy''s, such as "linear" or "nearest"',
           full_name_of (caller));
  endif
  [number, snap, blends] = known{strcmp(method, known(:,1)),2:end};
endfunction
