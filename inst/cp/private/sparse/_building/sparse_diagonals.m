## A = sparse_diagonals (NAME, DIAGONALS, OPTIONS)
##
## cupyx.scipy.sparse.diags, or diags_array.

function a = sparse_diagonals (name, diagonals, options)
  caller = ["cupyx.scipy.sparse." name];
  [offsets, shape, format, dtype] = read_keywords (caller, options, "offsets", 0, "shape", [],
                                                   "format", "", "dtype", "");
  offsets = whole_numbers (caller, "the offsets", offsets);
  if (! iscell (diagonals))
    diagonals = with_rank (caller, diagonals, 0, 2);
    if (diagonals.ndim == 2 && ! (isscalar (offsets) && diagonals.shape(2) == 1))
      diagonals = cp.unstack (diagonals);
    elseif (isscalar (offsets))
      diagonals = {diagonals};
    else
      diagonals = cp.unstack (cp.ravel (diagonals));
    endif
  endif
  if (numel (diagonals) != numel (offsets) || isempty (offsets))
    error ("%s: there are %d diagonals, but %d offsets", caller, numel (diagonals), numel (offsets));
  endif
  diagonals = cellfun (@(d) as_diagonal (caller, d), diagonals(:)', "UniformOutput", false);
  given = cellfun (@(d) d.size, diagonals);
  if (is_none (shape))
    shape = [1, 1] * (given(1) + abs (offsets(1)));
  endif
  shape = sparse_shape (caller, shape);
  needed = min (min (shape(1) + offsets, shape(2) - offsets), min (shape));
  k = find (needed < 0 | (given < needed & given != 1), 1);
  if (k)
    error ("%s: a diagonal of %d elements does not fit at offset %d of the shape %s", caller,
           given(k), offsets(k), mat2str (shape));
  endif
  values = cp.concatenate (diagonals);
  values = cp.astype (values, sparse_dtype (merge (isempty (dtype), values.dtype, dtype)));
  steps = double (given != 1);
  starts = cumsum (given) - given - steps .* max (offsets, 0);
  m = sparse_banded (caller, shape, offsets, values, starts, steps, Inf, ! strcmp (name, "diags"));
  a = sparse_object (sparse_as (caller, m, format, dtype));
endfunction

function d = as_diagonal (caller, d)
  d = cp.asarray (d);
  if (nnz (d.shape != 1) > 1)
    error ("%s: each diagonal must be a vector or a scalar", caller);
  endif
  d = cp.ravel (d);
endfunction
