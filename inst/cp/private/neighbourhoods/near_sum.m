## Y = near_sum (NAME, X, WINDOW, BEFORE, WEIGHTS, EDGE, CVAL, OUTPUT, IS_LINE)
##
## Correlate X with a column of WEIGHTS, which are not conjugated.  WEIGHTS ":"
## gives the mean.  Complex numbers are filtered by parts.

function y = near_sum (name, x, window, before, weights, edge, cval, output, is_line)
  if (iscomplex (x) || iscomplex (weights))
    y = by_parts (name, x, window, before, weights, edge, cval, output, is_line);
    return;
  elseif (iscomplex (cval))
    error ('%s: "cval" must be real, as the input is', name);
  endif
  taps = ":";
  if (! is_line)
    taps = near_taps (abs (weights) > eps, window);
    weights = weights(taps);
  endif
  y = __cpgpu_ndimage_filter__ (name, x, window, before, x.shape, taps, weights, edge, cval,
                                "sum", 2 * is_line, "float64", output);
endfunction

function y = by_parts (name, x, window, before, weights, edge, cval, output, is_line)
  if (output(1) != "c")
    error ('%s: "output" must be complex, as the input or the weights are', name);
  endif
  part = merge (strcmp (output, "complex64"), "float32", "float64");
  sum_of = @(x, weights, cval, dtype) near_sum (name, x, window, before, weights, edge, cval,
                                                dtype, is_line);
  if (! iscomplex (x))
    re = sum_of (x, real (weights), cval, part);
    im = sum_of (x, imag (weights), cval, part);
  elseif (! iscomplex (weights))
    re = sum_of (cp.real (x), weights, real (cval), part);
    im = sum_of (cp.imag (x), weights, imag (cval), part);
  else
    [a, b] = deal (cp.real (x), cp.imag (x));
    re = (sum_of (a, real (weights), real (cval), part)
          - sum_of (b, imag (weights), imag (cval), b.dtype));
    im = (sum_of (a, imag (weights), real (cval), part)
          + sum_of (b, real (weights), imag (cval), b.dtype));
  endif
  y = __cpgpu_numpy__ (complex (__cpgpu_plain__ (re), __cpgpu_plain__ (im)), x.shape, output);
endfunction
