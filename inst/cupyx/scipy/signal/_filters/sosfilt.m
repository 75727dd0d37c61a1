## Y = cupyx.scipy.signal.sosfilt (SOS, X, ...)
## [Y, ZF] = cupyx.scipy.signal.sosfilt (SOS, X, "zi", ZI, ...)
##
## Filter X along "axis", by default the last, by second-order sections: a row
## [B0 B1 B2 1 A1 A2] of SOS for each. The keywords are "axis" and "zi". The states
## ZI and ZF have an axis for the sections, and then the shape of X with 2 along the
## axis.
##
## Example:
##   cupyx.scipy.signal.sosfilt ([1 2 1 1 -0.5 0.25], [1 0 0 0])

function [Y, ZF] = sosfilt (SOS, X, varargin)
  caller = "cupyx.scipy.signal.sosfilt";
  [axis, zi] = read_keywords (caller, varargin, "axis", -1, "zi", []);
  [sections, dtypes{1}] = filter_sections (caller, SOS);
  a = cp.asarray (X);
  has_state = ! is_none (zi);
  if (has_state)
    zi = cp.asarray (zi);
    dtypes{2} = zi.dtype;
  elseif (nargout > 1)
    error ('%s: a second output needs "zi"', caller);
  endif
  dtype = iir_dtype (caller, a.dtype, dtypes{:});
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  count = rows (sections);
  initial = {};
  if (has_state)
    wanted = [count, shape];
    wanted(1 + dimension) = 2;
    if (! isequal (zi.shape, wanted))
      error ('%s: "zi" must have the shape %s, not %s', caller, mat2str (wanted),
             mat2str (zi.shape));
    endif
    zi = reshape (in_precision_of (dtype, __cpgpu_plain__ (zi)), count, rows (x), 2, size (x, 3));
    zi = permute (zi, [3 2 4 1]);
    initial = arrayfun (@(k) zi(:, :, :, k), 1:count, "UniformOutput", false);
  endif
  [y, final] = __cpgpu_signals__.cascade (in_precision_of (dtype, sections), x, initial);
  Y = __cpgpu_numpy__ (y, shape, dtype);
  if (nargout > 1)
    ZF = __cpgpu_numpy__ (permute (cat (4, final{:}), [4 2 1 3]), wanted, dtype);
  endif
endfunction
