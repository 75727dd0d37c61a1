## Z = spectra (X, WINDOW, STEP, POINTS, HALF, TREND, STORES)
##
## Transforms of POINTS points of the segments, STEP apart, of each column of the
## gpuarray X.  Z has a column for each segment and a page for each column of X.
## With HALF, X is real, and only the frequencies up to the middle are given.
##
## Each segment is multiplied by the column WINDOW.  Before that, unless TREND is
## empty, it loses its trend of that degree, or all go through that function.  With
## STORES the products are converted as the signal package's are: see as_stored.

function z = spectra (x, window, step, points, half, trend, stores)
  x = __cpgpu__ ("signal_segments", x, rows (window), step);
  if (is_function_handle (trend))
    x = trend (x);
  elseif (! isempty (trend))
    x = __cpgpu_signals__.detrended (x, trend);
  endif
  x = __cpgpu__ ("spectral_product", window, x);
  if (stores)
    x = __cpgpu_signals__.as_stored (x);
  endif
  if (points != rows (window))
    x = resize (x, points, columns (x), size (x, 3));
  endif
  if (half)
    z = __cpgpu__ ("real_fft", x, 1);
  else
    z = __cpgpu__ ("fft_between", x, 1, 1);
  endif
endfunction
