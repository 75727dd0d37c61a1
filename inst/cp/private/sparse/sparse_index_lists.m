## LISTS = sparse_index_lists (M, K1, ...)
##
## A cell of these arrays, in the dtype in which M shows its indices.

function lists = sparse_index_lists (m, varargin)
  largest = max ([m.shape, cellfun(@(k) k.size, varargin)]);
  dtype = merge (largest > intmax ("int32"), "int64", "int32");
  lists = cellfun (@(k) cp.astype (k, dtype), varargin, "UniformOutput", false);
endfunction
