## Y = polyphase_filter (CALLER, TAPS, X, UP, DOWN, FIRST, OUTPUTS, MODE, VALUE)
##
## So many OUTPUTS of upfirdn, from the place FIRST on, for the lines X, which MODE and
## VALUE extend.

function y = polyphase_filter (caller, taps, x, up, down, first, outputs, mode, value)
  if (max (up, down) >= 2 ^ 31)
    error ("%s: the factors must be below 2^31", caller);
  endif
  ## As in SciPy every phase has equally many taps, so that a NaN spreads as far.
  terms = ceil (rows (taps) / up);
  taps = resize (taps, terms * up, 1);
  first *= down;
  if (! (strcmp (mode, "constant") && value == 0))
    if (columns (x) == 0 && ! strcmp (mode, "constant"))
      error ('%s: "%s" cannot extend an empty axis', caller, mode);
    endif
    after = max (floor ((first + (outputs - 1) * down) / up) + 1 - columns (x), 0);
    x = __cpgpu_signals__.extended (x, terms - 1, after, mode, value);
    first += (terms - 1) * up;
  endif
  y = __cpgpu__ ("change_rate", real (taps), x, 2, [up, down, first, outputs]);
  if (iscomplex (taps))
    y += 1i * __cpgpu__ ("change_rate", imag (taps), x, 2, [up, down, first, outputs]);
  endif
endfunction
