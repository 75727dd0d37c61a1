## Y = cupyx.scipy.signal.detrend (DATA, ...)
##
## DATA less the line that fits it best along "axis", or with the "type" "constant"
## less its mean. A new line starts at each of the places "bp". The keywords are
## "axis", "type", "bp" and "overwrite_data", which has no effect.
##
## Example:
##   cupyx.scipy.signal.detrend ([1 3 2 4 3 5])

function Y = detrend (DATA, varargin)
  caller = "cupyx.scipy.signal.detrend";
  [axis, type, breaks, ~] = read_keywords (caller, varargin, "axis", -1, "type", "linear", "bp", 0,
                                           "overwrite_data", false);
  degree = rem (one_of (caller, "type", type, {"linear", "constant", "l", "c"}), 2);
  a = cp.asarray (DATA);
  dtype = a.dtype;
  if (! any (dtype(1) == "fc") || (degree == 1 && strcmp (dtype, "float16")))
    dtype = "float64";
  endif
  [x, shape] = signal_lines (caller, a, axis, dtype);
  x = permute (x, [2 1 3]);
  n = rows (x);
  if (degree == 0 || isequal (breaks, 0))
    x = __cpgpu_signals__.detrended (x, degree);
  else
    breaks = unique ([0, whole_numbers(caller, '"bp"', breaks, 0), n]);
    if (breaks(end) > n)
      error ('%s: "bp" must not pass the length of the axis, which is %d', caller, n);
    endif
    pieces = {x([], :, :)};
    for k = 2:numel (breaks)
      pieces{k} = __cpgpu_signals__.detrended (x(breaks(k - 1) + 1:breaks(k), :, :), 1);
    endfor
    x = vertcat (pieces{:});
  endif
  Y = __cpgpu_numpy__ (permute (x, [2 1 3]), shape, dtype);
endfunction
