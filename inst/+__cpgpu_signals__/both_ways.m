## Y = both_ways (PASS, X, MARGIN)
##
## Filter the 3-d gpuarray X forward and then backward along its second dimension,
## and drop MARGIN places at each end.  PASS (X, FIRST) filters once; FIRST is a row
## with the first element of each line.

function y = both_ways (pass, x, margin)
  n = columns (x);
  y = pass (x, reshape (x(:, 1, :), 1, []));
  y = pass (y(:, n:-1:1, :), reshape (y(:, n, :), 1, []));
  y = y(:, n - margin:-1:margin + 1, :);
endfunction
