function [work, inputs] = time_warp (small)
  ## The table of dynamic time warping, with a branch on the data at each element.
  n = merge (small, 12, 64);
  work = @align;
  inputs = {spread(n, 1), spread(n, 2)};
endfunction

function cost = align (a, b)
  cost = cumsum (abs (a - b'));
  for j = 2:numel (b)
    cost(1,j) += cost(1,j-1);
    for i = 2:numel (a)
      best = min (cost(i-1,j), cost(i,j-1));
      if (cost(i-1,j-1) < best)
        best = cost(i-1,j-1);
      endif
      cost(i,j) = best + abs (a(i) - b(j));
    endfor
  endfor
endfunction
