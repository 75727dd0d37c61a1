## [Y, ...] = sparse_method (M, NAME, GIVEN)
##
## The method NAME of M, with the arguments in the cell GIVEN.  A matrix comes as a sparse_state.

function [y, second] = sparse_method (m, name, given)
  caller = ["cupyx.scipy.sparse." m.format merge(m.is_array, "_array.", "_matrix.") name];
  switch (name)
    case {"toarray", "todense"}
      read_keywords (caller, given, "order", "C");
      y = sparse_dense (m);
    case {"tocsr", "tocsc", "tocoo", "todia"}
      read_keywords (caller, given, "copy", false);
      y = sparse_as (caller, m, name(3:end));
    case "asformat"
      y = sparse_as (caller, m, read_keywords (caller, given, "format", "", "copy", false));
    case "astype"
      dtype = read_keywords (caller, given, "dtype", "", "casting", "unsafe", "copy", true);
      if (isempty (dtype))
        error ("%s: needs a dtype", caller);
      endif
      y = sparse_as (caller, m, "", dtype);
    case {"transpose", "getH"}
      if (! is_none (read_keywords (caller, given, "axes", [], "copy", false)))
        error ('%s: a sparse matrix takes no "axes"', caller);
      endif
      y = sparse_transposed (m, name(1) != "t");
    case {"conj", "conjugate"}
      read_keywords (caller, given, "copy", true);
      y = m;
      if (m.dtype(1) == "c")
        y = sparse_mapped (m, @(x) cp.conj (x));
      endif
    case {"dot", "multiply", "maximum", "minimum"}
      if (numel (given) != 1)
        error ("%s: takes one argument", caller);
      endif
      y = sparse_operated (strrep (name, "multiply", "times"), sparse_object (m), given{1});
    case "power"
      [n, dtype] = read_keywords (caller, given, "n", [], "dtype", "");
      y = sparse_operated ("power", sparse_object (sparse_as (caller, m, "", dtype)), n);
    case {"sum", "mean", "max", "min", "count_nonzero", "getnnz"}
      y = sparse_reduced (caller, m, name, given);
    case {"diagonal", "trace"}
      k = read_keywords (caller, given, merge (name(1) == "d", "k", "offset"), 0);
      [row, col] = diagonal_places (caller, m, k);
      y = __cpgpu__ ("matrix_elements", m.engine, m.dtype, row + col .* m.shape(1));
      if (name(1) == "t")
        y = cp.sum (y);
      endif
    case "setdiag"
      [values, k] = read_keywords (caller, given, "values", [], "k", 0);
      y = with_diagonal (caller, m, with_rank (caller, values, 0, 1), k);
    case {"getrow", "getcol"}
      k = read_keywords (caller, given, merge (name(4) == "r", "i", "j"), []);
      subs = {":", ":"};
      subs{1 + (name(4) == "c")} = whole_numbers (caller, "the index", k, -Inf, 1);
      m.is_array = false;
      y = sparse_indexed (m, subs);
    case "reshape"
      y = reshaped (caller, m, given);
    otherwise
      if (! isempty (given))
        error ("%s: there is no such method that takes arguments", caller);
      endif
      [y, second] = without_arguments (caller, m, name);
  endswitch
endfunction

function [y, second] = without_arguments (caller, m, name)
  second = [];
  switch (name)
    case "get"
      y = gather (sparse_object (m));
    case {"copy", "uplus"}
      y = m;
    case {"eliminate_zeros", "sort_indices", "sorted_indices", "sum_duplicates"}
      y = m;
      y.lists = {};
    case "nonzero"
      [row, col] = sparse_entries (m, true);
      indices = sparse_index_lists (m, row, col);
      [y, second] = indices{[1 + m.is_vector, 2]};
    case "uminus"
      y = sparse_mapped (m, @uminus);
    case {"abs", "arcsin", "arcsinh", "arctan", "arctanh", "ceil", "deg2rad", "expm1", "floor", ...
          "imag", "log1p", "rad2deg", "real", "rint", "sign", "sin", "sinh", "sqrt", "tan", ...
          "tanh", "trunc"}
      y = sparse_mapped (m, @(x) feval (["cp." name], x));
    otherwise
      error ("%s: there is no such attribute or method", caller);
  endswitch
endfunction

function [row, col] = diagonal_places (caller, m, k)
  k = whole_numbers (caller, "the offset", k, -Inf, 1);
  if (m.is_vector)
    error ("%s: a diagonal needs two axes", caller);
  endif
  first = max ([-k, k], 0) + 0;
  along = iota (max (min (m.shape - first), 0));
  [row, col] = deal (along + first(1), along + first(2));
endfunction

function m = with_diagonal (caller, m, values, k)
  [row, col] = diagonal_places (caller, m, k);
  if (row.size == 0 && k != 0)
    error ("%s: the matrix has no diagonal %d", caller, k);
  elseif (values.ndim == 1)
    used = cp.slice (min (values.size, row.size));
    [row, col, values] = deal (row(used), col(used), values(used));
  endif
  m = sparse_assigned (m, {row, col}, values);
endfunction

function m = reshaped (caller, m, given)
  count = find ([cellfun("ischar", given), true], 1) - 1;
  order = read_keywords (caller, given(count+1:end), "order", "C", "copy", false);
  shape = whole_numbers (caller, "the shape", [given{1:count}]);
  if (nnz (shape < 0) == 1)
    shape(shape < 0) = floor (prod (m.shape) / max (prod (shape(shape >= 0)), 1));
  endif
  shape = sparse_shape (caller, shape, 2 - m.is_array);
  if (prod (shape) != prod (m.shape))
    error ("%s: cannot reshape %s into %s", caller, mat2str (m.shape), mat2str (shape));
  elseif (isequal (shape, m.shape))
    return;
  endif
  lengths = max ([1, shape](end-1:end), 1);
  [row, col, values] = sparse_entries (m);
  if (one_of (caller, "order", order, {"C", "F"}) == 1)
    flat = row .* columns (m.engine) + col;
    [row, col] = deal (cp.floor_divide (flat, lengths(2)), cp.mod (flat, lengths(2)));
  else
    flat = row + col .* rows (m.engine);
    [row, col] = deal (cp.mod (flat, lengths(1)), cp.floor_divide (flat, lengths(1)));
  endif
  m = sparse_assembled (shape, row, col, values, m.is_array);
endfunction
