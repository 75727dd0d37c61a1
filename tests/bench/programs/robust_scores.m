function [work, inputs] = robust_scores (small)
  ## Sorting and statistics: standard scores, column medians, and the rows that lie farthest out.
  work = @score;
  inputs = {spread([merge(small, 2^10, 2^19), 64], 1) .^ 2};
endfunction

function top = score (X)
  Z = (X - mean (X)) ./ std (X);
  distance = sqrt (sum ((Z - median (Z)) .^ 2, 2));
  [~, order] = sort (distance, "descend");
  top = cumsum (abs (Z(order(1:500),:)));
endfunction
