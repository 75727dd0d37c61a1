## Y = cupyx.scipy.signal.sosfiltfilt (SOS, X, ...)
##
## Filter X forward and then backward by the second-order sections SOS, which leaves
## its phase as it was. The keywords are "axis", "padtype" and "padlen": see
## cupyx.scipy.signal.filtfilt.
##
## Example:
##   cupyx.scipy.signal.sosfiltfilt ([0.2 0.4 0.2 1 -0.4 0.2], sin (1:12))

function Y = sosfiltfilt (SOS, X, varargin)
  caller = "cupyx.scipy.signal.sosfiltfilt";
  [axis, kind, margin] = read_keywords (caller, varargin, "axis", -1, "padtype", "odd",
                                        "padlen", []);
  [sections, dtype] = filter_sections (caller, SOS);
  a = cp.asarray (X);
  dtype = cp.result_type (transformed_dtype (dtype), a.dtype);
  states = num2cell (step_states (caller, sections(:, 1:3), sections(:, 4:6)), 1);
  taps = 2 * rows (sections) + 1 - min (sum (sections(:, [3 6]) == 0, 1));
  sections = in_precision_of (dtype, sections);
  scaled = @(first) cellfun (@(state) state .* first, states, "UniformOutput", false);
  pass = @(x, first) __cpgpu_signals__.cascade (sections, x, scaled (first));
  Y = zero_phase (caller, pass, a, axis, dtype, kind, margin, taps);
endfunction
