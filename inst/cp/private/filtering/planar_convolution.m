## C = planar_convolution (NAME, A, V, OPTIONS)
##
## cupyx.scipy.signal.convolve2d and correlate2d.

function c = planar_convolution (name, a, v, options)
  caller = ["cupyx.scipy.signal.", name];
  [mode, boundary, value] = read_keywords (caller, options, "mode", "full", "boundary", "fill",
                                           "fillvalue", 0);
  k = one_of (caller, "boundary", boundary,
              {"fill", "wrap", "symm", "pad", "circular", "symmetric"});
  boundary = {"constant", "wrap", "symmetric"}{mod(k - 1, 3) + 1};
  [a, v, swaps] = convolved_operands (caller, with_rank (caller, a, 2, 2), v, mode);
  if (a.size == 0 || v.size == 0)
    error ("%s: neither array may be empty", caller);
  endif
  dtype = cp.result_type (a, v);
  early = strcmp (name, "convolve2d");
  if (! early)
    v = flipped_conjugate (v);
  endif
  if (swaps && ! early)
    ## SciPy then gives the conjugate of the correlation.
    [a, v] = deal (cp.conj (v), cp.conj (a));
  elseif (swaps)
    [a, v] = deal (v, a);
  endif
  fills = boundary(1) == "c";
  if (fills)
    value = gather (value);
    if (! ((isnumeric (value) || islogical (value)) && isscalar (value)))
      error ('%s: "fillvalue" must be one number', caller);
    elseif (iscomplex (value) && dtype(1) != "c")
      error ('%s: "fillvalue" is complex, but the arrays are real', caller);
    endif
  endif

  if (mode(1) != "v" && ! (fills && value == 0))
    value = __cpgpu_plain__ (cp.astype (merge (fills, value, 0), dtype));
    after = merge (mode(1) == "f", v.shape - 1, floor ((v.shape - early) / 2));
    before = merge (mode(1) == "f", after, v.shape - 1 - after);
    shape = a.shape + before + after;
    x = reshape (__cpgpu_plain__ (cp.astype (a, dtype)), [1, a.shape]);
    x = __cpgpu_signals__.extended (x, before(1), after(1), boundary, value);
    x = __cpgpu_signals__.extended (reshape (x, shape(1), []), before(2), after(2), boundary, value);
    a = __cpgpu_numpy__ (x, shape, dtype);
    mode = "valid";
  endif
  c = summed_convolution (a, v, mode, dtype, early);
endfunction
