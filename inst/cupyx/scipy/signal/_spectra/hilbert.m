## Z = cupyx.scipy.signal.hilbert (X, ...)
##
## The analytic signal of the real array X along "axis", by default the last: X plus
## i times its Hilbert transform. X is first cut or padded with zeros to "N" points.
## The keywords are "N" and "axis".
##
## Example:
##   abs (cupyx.scipy.signal.hilbert (cos (pi * (0:7) / 2)))

function Z = hilbert (X, varargin)
  caller = "cupyx.scipy.signal.hilbert";
  [n, axis] = read_keywords (caller, varargin, "N", [], "axis", -1);
  a = cp.asarray (X);
  dtype = transformed_dtype (a.dtype);
  if (dtype(1) == "c")
    error ("%s: the array must be real", caller);
  endif
  [x, shape, dimension] = signal_lines (caller, a, axis, dtype);
  if (is_none (n))
    n = columns (x);
  endif
  n = signal_real (caller, '"N"', n, 1);
  x = cut_or_padded (x, 2, n);
  y = permute (__cpgpu__ ("quadrature", permute (x, [2 1 3])), [2 1 3]);
  ## An Inf or NaN spoils both parts of its line.
  Z = from_signal_lines (complex (x + (y - y), y), shape, dimension,
                         cp.result_type (dtype, "complex64"));
endfunction
