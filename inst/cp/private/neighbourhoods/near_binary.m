## Y = near_binary (NAME, X, AXES, STRUCTURE, ORIGIN, DILATES, BORDER, ITERATIONS, MASK)
##
## Erode or dilate; the first arguments come from near_truths.  Only elements of
## MASK change.  With ITERATIONS below 1 it goes on until nothing does.

function x = near_binary (name, x, axes, structure, origin, dilates, border, iterations = 1,
                          mask = [])
  shape = x.shape;
  [window, before] = near_window (name, structure.shape, origin, axes, numel (shape), dilates);
  chosen = structure.chosen;
  if (dilates)
    chosen = chosen(end:-1:1);
  endif
  taps = find (chosen);
  border = near_each (name, "border_value", border, 1) != 0;
  iterations = near_each (name, "iterations", iterations, 1);
  is_masked = ! is_none (mask);
  if (is_masked)
    mask = cp.astype (mask, "bool");
    if (numel (mask.shape) != numel (shape) || any (mask.shape != shape))
      error ('%s: "mask" must have the shape of the input', name);
    endif
  endif

  ## With its centre a structure only ever adds, or only takes away.
  spreads = iterations < 1 && chosen(1 + sum (before .* cumprod ([1, window])(1:end-1)));
  if (spreads)
    iterations = double (border == dilates);
  elseif (iterations < 1)
    iterations = flintmax ();
  endif
  steps_between_waits = 32;
  for step = 1:iterations
    last = x;
    x = __cpgpu_ndimage_filter__ (name, x, window, before, shape, taps, ":", 0, border, "extremum",
                                  dilates, false);
    if (is_masked)
      x = cp.where (mask, x, last);
    endif
    if (mod (step, steps_between_waits) == 0 && ! gather (cp.any (x != last)))
      break;
    endif
  endfor
  if (spreads)
    if (! is_masked)
      mask = cp.ones (shape, "dtype", "bool");
    endif
    if (! dilates)
      x = ! x;
    endif
    x = __cpgpu_ndimage_filter__ (name, x, window, before, shape, taps, ":", 0, 0, "reconstruct",
                                  x | mask);
    if (! dilates)
      x = ! x;
    endif
  endif
endfunction
