## M = sparse_from_lists (CALLER, LISTS, FORMAT, SHAPE, DTYPE, IS_ARRAY)
##
## The matrix that the cell LISTS describes to a constructor for FORMAT.  SHAPE and DTYPE may be
## empty.  The lists are kept if they are those of that format.

function m = sparse_from_lists (caller, lists, format, shape, dtype, is_array)
  is_compressed = format(2) == "s";
  if (numel (lists) != 2 && ! (numel (lists) == 3 && is_compressed))
    error ("%s: a cell must be a shape, or %s", caller,
           merge (format(1) == "d", "{DATA, OFFSETS}",
                  ["{DATA, {ROW, COL}}", merge(is_compressed, " or {DATA, INDICES, INDPTR}", "")]));
  endif
  data = cp.asarray (lists{1});
  data = cp.astype (data, sparse_dtype (merge (isempty (dtype), data.dtype, dtype)));
  if (format(1) == "d")
    if (isempty (shape))
      error ('%s: diagonals need a "shape"', caller);
    endif
    m = from_diagonals (caller, data, lists{2}, shape, is_array);
  elseif (numel (lists) == 3)
    m = from_compressed (caller, as_list (caller, data), lists(2:3), format, shape, is_array);
  else
    m = from_coordinates (caller, as_list (caller, data), lists{2}, shape, is_array);
  endif
endfunction

function m = from_diagonals (caller, data, offsets, shape, is_array)
  offsets = whole_numbers (caller, "the offsets", offsets);
  data = cp.atleast_2d (with_rank (caller, data, 0, 2));
  [count, width] = deal (data.shape(1), data.shape(2));
  if (count != numel (offsets))
    error ("%s: there are %d diagonals, but %d offsets", caller, count, numel (offsets));
  endif
  m = sparse_banded (caller, shape, offsets, cp.ravel (data, "order", "F"), 0:count - 1,
                     count + 0 * offsets, width, is_array);
  m.lists = {data, cp.reshape(cp.asarray (offsets, "dtype", "int32"), count)};
endfunction

function m = from_coordinates (caller, data, indices, shape, is_array)
  if (! iscell (indices))
    indices = cp.unstack (with_rank (caller, indices, 2, 2));
  endif
  if (numel (indices) != 2 && ! (is_array && isscalar (indices)))
    error ("%s: there must be two vectors of indices, not %d", caller, numel (indices));
  elseif (! isempty (shape) && numel (shape) != numel (indices))
    error ("%s: there must be a vector of indices for each length of the shape", caller);
  endif
  indices = cellfun (@(k) as_list (caller, k), indices(:)', "UniformOutput", false);
  if (any (cellfun (@(k) k.size, indices) != data.size))
    error ("%s: the data and the indices must have one length", caller);
  endif
  [indices, shape] = checked (caller, indices, shape);
  indices = [{cp.zeros_like(indices{1})}, indices](end-1:end);
  m = sparse_assembled (shape, indices{:}, data, is_array);
  m.lists = [{data}, sparse_index_lists(m, indices{:})];
endfunction

function m = from_compressed (caller, data, lists, format, shape, is_array)
  [minor, starts] = deal (as_list (caller, lists{1}), as_list (caller, lists{2}));
  axes = merge (strcmp (format, "csr"), [1, 2], [2, 1]);
  lengths = [1, shape](max (end - 1, 1):end);
  lines = starts.size - 1;
  if (minor.size != data.size)
    error ("%s: the data and the indices must have one length", caller);
  elseif (lines < 0 || (! isempty (shape) && lines != lengths(axes(1))))
    error ("%s: INDPTR must have one element more than there are %s", caller,
           merge (axes(1) == 1, "rows", "columns"));
  endif
  starts = checked (caller, {starts}, []){1};
  ends = collected_numbers (starts(0), starts(-1), cp.any (starts("1:") < starts(":-1")));
  if (ends(1) != 0 || ends(2) > data.size || ends(3))
    error ("%s: INDPTR must rise from 0 to at most the length of the data", caller);
  endif
  [data, minor] = deal (data(cp.slice (ends(2))), minor(cp.slice (ends(2))));
  if (isempty (shape))
    [minor, extent] = checked (caller, {minor}, []);
    shape = sparse_shape (caller, [lines, extent](axes));
  else
    minor = checked (caller, {minor}, lengths(axes(2)));
  endif
  major = cp.searchsorted (starts("1:"), iota (ends(2)), "right");
  m = sparse_as (caller, sparse_assembled (shape, [{major}, minor]{axes}, data, is_array), format);
  m.lists = [{data}, sparse_index_lists(m, minor{1}, starts)];
endfunction

## Octave's find gives columns, so those count as vectors too.
function x = as_list (caller, x)
  x = cp.asarray (x);
  if (x.ndim > 2 || (x.ndim == 2 && x.shape(2) > 1))
    error ("%s: the data and the indices must be vectors, not of shape %s", caller,
           mat2str (x.shape));
  endif
  x = cp.ravel (x);
endfunction

## The indices as int64, and the lengths that they need, or else LENGTHS.  It waits once.
function [indices, lengths] = checked (caller, indices, lengths)
  if (any (cellfun (@iscomplex, indices)))
    error ("%s: the indices must be whole numbers", caller);
  elseif (indices{1}.size > 0)
    facts = cell (3, numel (indices));
    for k = 1:numel (indices)
      x = indices{k};
      facts(:,k) = {cp.min(x); cp.max(x); false};
      if (isfloat (x))
        facts{3,k} = cp.any (x - cp.floor (x) != 0);
      endif
    endfor
    facts = reshape (collected_numbers (facts{:}), 3, []);
    if (any (facts(3,:)))
      error ("%s: the indices must be whole numbers", caller);
    elseif (any (facts(1,:) < 0))
      error ("%s: the index %d is negative", caller, min (facts(1,:)));
    elseif (isempty (lengths))
      lengths = sparse_shape (caller, facts(2,:) + 1, 1);
    endif
    k = find (facts(2,:) >= lengths, 1);
    if (k)
      error ("%s: the index %d is out of bounds for a length of %d", caller, facts(2,k), lengths(k));
    endif
  elseif (isempty (lengths))
    error ('%s: with no indices, "shape" is needed', caller);
  endif
  indices = cellfun (@(k) cp.astype (k, "int64"), indices, "UniformOutput", false);
endfunction
