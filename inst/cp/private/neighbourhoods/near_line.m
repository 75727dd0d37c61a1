## Y = near_line (NAME, X, AXIS, WEIGHTS, EDGE, CVAL, OUTPUT)
##
## Correlate X along AXIS with an odd number of WEIGHTS, about their middle.

function y = near_line (name, x, axis, weights, edge, cval, output)
  window = ones (1, x.ndim);
  window(axis + 1) = numel (weights);
  y = near_sum (name, x, window, (window - 1) / 2, weights, edge, cval, output, true);
endfunction
