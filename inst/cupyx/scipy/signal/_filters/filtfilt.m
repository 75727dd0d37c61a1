## Y = cupyx.scipy.signal.filtfilt (B, A, X, ...)
##
## Filter X forward and then backward along "axis", by default the last, which
## leaves its phase as it was. The keywords are "axis", "padtype", "padlen",
## "method" and "irlen". Each end is first extended by "padlen" samples, by default
## three times the filter's length; "padtype" is "odd", the default, "even",
## "constant" or []. The "method" "gust" chooses the initial states by least
## squares instead, from the "irlen" samples at each end: by default from all.
##
## Example:
##   cupyx.scipy.signal.filtfilt ([0.25 0.25], [1 -0.5], [0 0 0 1 1 1 1 1])

function Y = filtfilt (B, A, X, varargin)
  caller = "cupyx.scipy.signal.filtfilt";
  [axis, kind, margin, method, reach] = ...
    read_keywords (caller, varargin, "axis", -1, "padtype", "odd", "padlen", [], "method", "pad",
                   "irlen", []);
  pads = one_of (caller, "method", method, {"pad", "gust"}) == 1;
  [b, dtypes{1}] = signal_weights (caller, "B", B);
  [a, dtypes{2}] = signal_weights (caller, "A", A);
  signal = cp.asarray (X);
  dtype = cp.result_type (transformed_dtype (cp.result_type (dtypes{:})), signal.dtype);
  b = in_precision_of (dtype, gather (b));
  a = in_precision_of (dtype, gather (a));
  if (a(1) == 0)
    error ("%s: the first coefficient of the denominator must not be 0", caller);
  elseif (pads)
    state = step_states (caller, b.', a.');
    pass = @(x, first) __cpgpu__ ("filter_lines", b, a, x, state .* first, 2);
    Y = zero_phase (caller, pass, signal, axis, dtype, kind, margin, rows (state) + 1);
  else
    if (! is_none (reach))
      reach = signal_real (caller, '"irlen"', reach, 1);
    endif
    [x, shape] = signal_lines (caller, signal, axis, dtype);
    Y = __cpgpu_numpy__ (gustafsson (b, a, x, reach), shape, dtype);
  endif
endfunction
