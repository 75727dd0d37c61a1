## Refuse what the functions of pages cannot factor.

function check_pages (caller, x, square = false)
  if (! (isfloat (x) || islogical (x)) || issparse (x))
    error ("%s: arrays must be full, and floating-point or logical", caller);
  elseif (square && rows (x) != columns (x))
    error ("%s: pages must be square, not %dx%d", caller, rows (x), columns (x));
  endif
endfunction
