## [ROW, COL, VALUES] = cupyx.scipy.sparse.find (A)
##
## The nonzero elements of A, row by row, with their indices from 0.
##
## Example:
##   [i, j, v] = cupyx.scipy.sparse.find ([0 5; 7 0])

function [row, col, values] = find (A)
  m = sparse_of ("cupyx.scipy.sparse.find", A);
  [row, col, values] = sparse_entries (m, true);
  indices = sparse_index_lists (m, row, col);
  [row, col] = indices{:};
endfunction
