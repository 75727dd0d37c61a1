## Y = cupyx.scipy.signal.upfirdn (H, X, ...)
##
## Upsample X by "up" along "axis", filter it with the taps H, and keep every
## "down"th sample. The keywords are "up", "down", "axis", "mode" and "cval". "mode"
## extends the signal: "constant", the default, with "cval"; "wrap", "edge",
## "smooth", "symmetric", "reflect", "antisymmetric", "antireflect" or "line".
##
## Example:
##   cupyx.scipy.signal.upfirdn ([0.5 1 0.5], [1 2 3], 2)

function Y = upfirdn (H, X, varargin)
  Y = __cpgpu__ ("signal.upfirdn", H, X, varargin{:});
  if (isgpuarray (Y))
    return;
  endif
  caller = "cupyx.scipy.signal.upfirdn";
  [up, down, axis, mode, value] = read_keywords (caller, varargin, "up", 1, "down", 1, "axis", -1,
                                                 "mode", "constant", "cval", 0);
  up = signal_real (caller, '"up"', up, 1);
  down = signal_real (caller, '"down"', down, 1);
  one_of (caller, "mode", mode, upfirdn_modes ());
  [taps, dtype] = signal_weights (caller, "H", H);
  a = cp.asarray (X);
  dtype = cp.result_type (dtype, a.dtype, "float32");
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  outputs = max (ceil (((columns (x) - 1) * up + rows (taps)) / down), 0);
  y = polyphase_filter (caller, in_precision_of (dtype, taps), x, up, down, 0, outputs, mode,
                        upfirdn_value (caller, value, dtype));
  Y = from_signal_lines (y, shape, dimension, dtype);
endfunction
