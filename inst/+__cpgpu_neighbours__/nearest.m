## [D, I] = __cpgpu_neighbours__.nearest (X, Y, MEASURE, K, FARTHEST, TIES, BYTES)
##
## For each row of Y, a column with its K least distances MEASURE (X, Y), or its
## greatest, and the rows of X that have them.  Only so many BYTES of distances are
## stored at a time.  With TIES, D and I are cells of host rows, which also have
## the points that are as far as the last.

function [D, I] = nearest (X, Y, measure, k, farthest, ties = false, block_bytes = 2 ^ 29)
  k = min (k, rows (X));
  width = max (floor (block_bytes / (4 * (1 + isaUnderlying (X, "double")) * rows (X))), 1);
  if (rows (Y) <= width)
    [D, I] = in_block (measure (X, Y), k, farthest, ties);
    return;
  endif
  D = I = cell (1, ceil (rows (Y) / width));
  for b = 1:numel (D)
    part = (b - 1) * width + 1:min (b * width, rows (Y));
    [D{b}, I{b}] = in_block (measure (X, Y(part,:)), k, farthest, ties);
  endfor
  D = [D{:}];
  I = [I{:}];
endfunction

function [D, I] = in_block (distances, k, farthest, ties)
  [D, I] = __cpgpu__ ("extremes", distances, k, 1, farthest);
  if (! ties)
    return;
  endif
  counts = k * ones (1, columns (D));
  if (! isempty (D))
    counts = max (gather (sum (distances <= D(k,:), 1)), k);
    [D, I] = __cpgpu__ ("extremes", distances, max (counts), 1, farthest);
  endif
  wanted = (1:rows (D)).' <= counts;
  D = mat2cell (gather (D)(wanted)(:).', 1, counts);
  I = mat2cell (gather (I)(wanted)(:).', 1, counts);
endfunction
