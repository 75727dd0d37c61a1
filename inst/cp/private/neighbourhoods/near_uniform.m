## Y = near_uniform (NAME, X, AXIS, LENGTH, ORIGIN, EDGE, CVAL, OUTPUT)
##
## The means of LENGTH elements along AXIS.

function y = near_uniform (name, x, axis, length, origin, edge, cval, output)
  [window, before] = near_window (name, length, origin, axis, x.ndim);
  y = near_sum (name, x, window, before, ":", edge, cval, output, true);
endfunction
