## [LISTS, NAMES] = sparse_lists (M)
##
## The arrays of the format of M, and the attributes that they are.

function [lists, names] = sparse_lists (m)
  names = struct ("csr", {{"data", "indices", "indptr"}}, "csc", {{"data", "indices", "indptr"}},
                  "coo", {{"data", "row", "col"}}, "dia", {{"data", "offsets"}}).(m.format);
  lists = m.lists;
  if (! isempty (lists))
    return;
  endif
  [row, col, data] = sparse_entries (m, m.by_rows && m.format(1) != "d");
  switch (m.format)
    case "coo"
      lists = [{data}, sparse_index_lists(m, row, col)];
    case "csr"
      lists = [{data}, sparse_index_lists(m, col, starts_of (row, rows (m.engine)))];
    case "csc"
      lists = [{data}, sparse_index_lists(m, row, starts_of (col, columns (m.engine)))];
    case "dia"
      offsets = cp.unique (col - row);
      bands = cp.zeros ([offsets.size, m.shape(2)], "dtype", m.dtype);
      bands(cp.searchsorted (offsets, col - row), col) = data;
      lists = [{bands}, sparse_index_lists(m, offsets)];
  endswitch
endfunction

function starts = starts_of (lines, count)
  starts = cp.zeros (count + 1, "dtype", "int64");
  if (lines.size > 0)
    starts = lookup (__cpgpu_plain__ (lines), __cpgpu_plain__ (iota (count + 1) - 1));
    starts = __cpgpu_numpy__ (starts, count + 1, "int64");
  endif
endfunction
