## [ROW, COL, IS_BLOCK] = sparse_subscripts (CALLER, M, SUBS)
##
## The int64 indices that the cell SUBS chooses in M.  For a block, every row meets every
## column, and each of the two has one axis, or none if it was an integer.  Otherwise they have
## one shape, and name an element each.

function [row, col, is_block] = sparse_subscripts (caller, m, subs)
  subs = spread (caller, subs, numel (m.shape));
  is_slice = cellfun (@(k) ischar (k) && any (k == ":"), subs);
  if (numel (subs) == 1 && is_mask (subs{1}))
    mask = sparse_of (caller, subs{1});
    if (! isequal (mask.shape, m.shape))
      error ("%s: the mask has the shape %s, not %s", caller, mat2str (mask.shape),
             mat2str (m.shape));
    endif
    [row, col] = sparse_entries (mask, true);
    is_block = false;
    return;
  elseif (numel (subs) > numel (m.shape))
    error ("%s: %d subscripts are too many for %d axes", caller, numel (subs), numel (m.shape));
  elseif (m.is_vector)
    [subs, is_slice] = deal ([{0}, subs], [false, is_slice]);
  endif
  is_slice(end+1:2) = true;
  subs(end+1:2) = {":"};
  row = iota (rows (m.engine))(subs{1});
  col = iota (columns (m.engine))(subs{2});
  is_column = @(k) k.ndim == 2 && k.shape(2) == 1;
  is_row = @(k) k.ndim == 1 || (k.ndim == 2 && k.shape(1) == 1);
  is_block = (any (is_slice) || row.ndim == 0 || col.ndim == 0 || (is_column (row) && is_row (col)));
  if (max (row.ndim, col.ndim) > 2
      || (is_block && ! all (cellfun (@(k) k.ndim < 2 || is_column (k) || is_row (k), {row, col}))))
    error ("%s: the result would have more than two axes", caller);
  elseif (is_block)
    [row, col] = deal (as_line (row), as_line (col));
  else
    shape = joint_shape ("broadcast_arrays", row.shape, col.shape);
    [row, col] = deal (cp.broadcast_to (row, shape), cp.broadcast_to (col, shape));
  endif
endfunction

## One entry for each, also where a string has several or an ellipsis stands for some.
function entries = spread (caller, subs, rank)
  entries = {};
  for k = 1:numel (subs)
    if (ischar (subs{k}))
      entries = [entries, strtrim(ostrsplit (subs{k}, ","))];
    else
      entries{end+1} = subs{k};
    endif
  endfor
  if (any (strcmp (entries, "None") | cellfun (@is_none, entries)))
    error ("%s: a sparse matrix cannot be given a new axis", caller);
  endif
  k = find (strcmp (entries, "..."), 1);
  if (k)
    entries = [entries(1:k-1), repmat({":"}, 1, rank + 1 - numel (entries)), entries(k+1:end)];
  endif
  if (isempty (entries))
    entries = {":"};
  endif
endfunction

function yes = is_mask (x)
  if (is_sparse_object (x))
    yes = strcmp (state_of (x).dtype, "bool");
  else
    yes = islogical (x) && (issparse (x) || cp.ndim (x) == 2);
  endif
endfunction

function k = as_line (k)
  if (k.ndim == 2)
    k = cp.ravel (k);
  endif
endfunction
