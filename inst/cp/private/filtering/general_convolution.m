## C = general_convolution (NAME, A, V, OPTIONS)
##
## cupyx.scipy.signal.convolve and correlate.

function c = general_convolution (name, a, v, options)
  caller = ["cupyx.scipy.signal.", name];
  [mode, method] = read_keywords (caller, options, "mode", "full", "method", "auto");
  transforms = one_of (caller, "method", method, {"auto", "direct", "fft"}) == 3;
  [a, v, swaps] = convolved_operands (caller, a, v, mode);
  if (strcmp (name, "correlate"))
    v = flipped_conjugate (v);
  endif
  if (swaps)
    [a, v] = deal (v, a);
  endif
  dtype = cp.result_type (a, v);
  if (a.ndim == 0)
    c = a .* v;
  elseif (a.size == 0 || v.size == 0)
    error ("%s: neither array may be empty", caller);
  elseif (! transforms)
    c = summed_convolution (a, v, mode, dtype);
  else
    c = cupyx.scipy.signal.fftconvolve (a, v, mode);
    if (isfloat (c) && ! any (dtype(1) == "fc"))
      c = cp.rint (c);
    endif
    c = cp.astype (c, dtype);
  endif
endfunction
