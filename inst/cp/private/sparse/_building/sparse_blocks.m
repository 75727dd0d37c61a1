## A = sparse_blocks (NAME, BLOCKS, OPTIONS)
##
## The matrices in the cell BLOCKS, joined as the function NAME of cupyx.scipy.sparse does.

function a = sparse_blocks (name, blocks, options)
  caller = ["cupyx.scipy.sparse." name];
  [format, dtype] = read_keywords (caller, options, "format", "", "dtype", "");
  if (! iscell (blocks) || isempty (blocks) || ! ismatrix (blocks))
    error ("%s: the blocks must be in a cell that is not empty", caller);
  endif
  is_diagonal = strcmp (name, "block_diag");
  if (strcmp (name, "hstack"))
    blocks = blocks(:)';
  elseif (is_diagonal || strcmp (name, "vstack"))
    blocks = blocks(:);
  elseif (all (cellfun ("iscell", blocks(:))))
    if (any (diff (cellfun ("numel", blocks(:)))))
      error ("%s: each row must have the same number of blocks", caller);
    endif
    blocks = vertcat (cellfun (@(row) row(:)', blocks, "UniformOutput", false){:});
  endif
  [i, j] = find (! cellfun (@is_none, blocks));
  [i, j] = deal (i(:), j(:));
  if (isempty (i))
    error ("%s: there must be at least one matrix", caller);
  endif
  given = blocks(i + rows (blocks) * (j - 1));
  parts = cellfun (@(x) sparse_of (caller, x), given(:));
  if (is_diagonal)
    j = i;
  endif
  heights = common_lengths (caller, i, arrayfun (@(m) rows (m.engine), parts), "row");
  widths = common_lengths (caller, j, arrayfun (@(m) columns (m.engine), parts), "column");
  [tops, lefts] = deal (cumsum (heights) - heights, cumsum (widths) - widths);
  [row, col, values] = deal (cell (size (parts)));
  for k = 1:numel (parts)
    [row{k}, col{k}, values{k}] = sparse_entries (parts(k));
    [row{k}, col{k}] = deal (row{k} + tops(i(k)), col{k} + lefts(j(k)));
  endfor
  m = sparse_assembled (sparse_shape (caller, [sum(heights), sum(widths)]), cp.concatenate (row),
                        cp.concatenate (col), cp.concatenate (values),
                        strcmp (name, "block_array") || any ([parts.is_array]));
  if (isempty (format) && ! is_diagonal && numel (parts) == numel (blocks)
      && parts(1).format(2) == "s" && all (strcmp (parts(1).format, {parts.format})))
    format = parts(1).format;
  endif
  a = sparse_object (sparse_as (caller, m, format, dtype));
endfunction

## The length of each of the LINES of blocks, which all its blocks must have.
function common = common_lengths (caller, lines, lengths, what)
  common = zeros (max (lines), 1);
  common(lines) = lengths;
  k = find (common(lines) != lengths, 1);
  if (k)
    error ("%s: the blocks of one %s have %d and %d %ss", caller, what, lengths(k),
           common(lines(k)), what);
  endif
endfunction
