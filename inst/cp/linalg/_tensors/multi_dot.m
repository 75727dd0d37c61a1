## C = cp.linalg.multi_dot (ARRAYS)
##
## The product of a cell of two or more matrices, in the order that takes the fewest
## operations.  The first may be a vector, which counts as a row, and the last one that
## counts as a column.
##
## Example:
##   cp.linalg.multi_dot ({[1 2], [1 2; 3 4], [1 1]})

function c = multi_dot (arrays)
  name = "linalg.multi_dot";
  arrays = as_sequence (name, arrays);
  count = numel (arrays);
  if (count < 2)
    error ("cp.%s: needs at least two arrays", name);
  elseif (count == 2)
    c = cp.dot (arrays{:});
    return;
  endif
  shapes = cell (count, 1);
  for k = 1:count
    shapes{k} = with_rank (name, arrays{k}, 2 - any (k == [1, count]), 2).shape;
  endfor
  shapes{1} = [1, shapes{1}](end-1:end);
  shapes{end} = [shapes{end}, 1](1:2);
  shapes = vertcat (shapes{:});
  k = find (shapes(1:end-1,2) != shapes(2:end,1), 1);
  if (k)
    error ("cp.%s: %d columns cannot meet %d rows", name, shapes(k,2), shapes(k+1,1));
  endif
  c = chained (arrays, best_splits ([shapes(:,1); shapes(end)]), 1, count);
endfunction

## Where to split the product of the matrices I to J.  Matrix K is LENGTHS(K) by LENGTHS(K + 1).
function splits = best_splits (lengths)
  costs = splits = zeros (numel (lengths) - 1);
  for j = 2:rows (costs)
    for i = j-1:-1:1
      k = i:j-1;
      last = lengths(i) * lengths(k+1) * lengths(j+1);
      [costs(i,j), best] = min (costs(i,k)' + costs(k+1,j) + last);
      splits(i,j) = k(best);
    endfor
  endfor
endfunction

function c = chained (arrays, splits, i, j)
  c = arrays{i};
  if (i < j)
    c = cp.matmul (chained (arrays, splits, i, splits(i,j)),
                   chained (arrays, splits, splits(i,j) + 1, j));
  endif
endfunction
