## Y = cupyx.scipy.signal.lfilter (B, A, X, ...)
## [Y, ZF] = cupyx.scipy.signal.lfilter (B, A, X, "zi", ZI, ...)
##
## Filter X along "axis", by default the last, with the numerator B and the
## denominator A. The keywords are "axis" and "zi". ZI and ZF are the first and last
## states of the transposed direct form II, as in SciPy: they have the shape of X,
## but the filter's order along the axis.
##
## Example:
##   cupyx.scipy.signal.lfilter (1, [1 -0.5], [1 0 0 0])

function [Y, ZF] = lfilter (B, A, X, varargin)
  caller = "cupyx.scipy.signal.lfilter";
  [axis, zi] = read_keywords (caller, varargin, "axis", -1, "zi", []);
  [b, dtypes{1}] = signal_weights (caller, "B", B);
  [a, dtypes{2}] = signal_weights (caller, "A", A);
  signal = cp.asarray (X);
  has_state = ! is_none (zi);
  if (has_state)
    zi = cp.asarray (zi);
    dtypes{3} = zi.dtype;
  elseif (nargout > 1)
    error ('%s: a second output needs "zi"', caller);
  endif
  dtype = iir_dtype (caller, signal.dtype, dtypes{:});
  a = in_precision_of (dtype, gather (a));
  if (a(1) == 0)
    error ("%s: the first coefficient of the denominator must not be 0", caller);
  endif
  [x, shape, dimension] = signal_lines (caller, signal, axis, dtype);
  if (has_state)
    wanted = shape;
    wanted(dimension) = max (rows (a), rows (b)) - 1;
    given = zi.shape;
    if (numel (given) != numel (wanted) || given(dimension) != wanted(dimension)
        || any (given != wanted & given != 1))
      error ('%s: "zi" must have the shape %s, not %s', caller, mat2str (wanted), mat2str (given));
    endif
    zi = permute (signal_lines (caller, cp.broadcast_to (zi, wanted), axis, dtype), [2 1 3]);
  endif
  b = in_precision_of (dtype, b);
  [results{1:max (nargout, 1)}] = __cpgpu__ ("filter_lines", b, a, x, zi, 2);
  Y = __cpgpu_numpy__ (results{1}, shape, dtype);
  if (nargout > 1)
    ZF = __cpgpu_numpy__ (permute (results{2}, [2 1 3]), wanted, dtype);
  endif
endfunction
