## W = segment_window (CALLER, WINDOW, SPAN)
##
## The keyword "window" as a real double column, on the host or the device, for segments
## of SPAN points.  That may be [] if WINDOW is an array.

function w = segment_window (caller, window, span)
  ## Successive calls mostly ask for the same short one.
  persistent last_name = "" last = [];
  if (ischar (window) && span <= 4096)
    if (! (rows (last) == span && strcmp (window, last_name)))
      last = named_window (caller, window, span, true);
      last_name = window;
    endif
    w = last;
    return;
  elseif (! is_window_array (window))
    w = named_window (caller, window, span, true);
    return;
  endif
  [w, dtype] = signal_weights (caller, '"window"', window);
  if (dtype(1) == "c")
    error ('%s: "window" must be real', caller);
  elseif (any (rows (w) != span))
    error ('%s: "window" has %d points, but a segment has %d', caller, rows (w), span);
  endif
  w = double (w);
endfunction
