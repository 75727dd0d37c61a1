## COUNT = sparse_count (M)
##
## SciPy's nnz, which also counts the repeats and zeros of the lists that M was made from.

function count = sparse_count (m)
  if (isempty (m.lists))
    count = gather (nnz (m.engine));
  elseif (strcmp (m.format, "dia"))
    offsets = double (gather (m.lists{2}));
    ends = min (m.shape(1) + offsets, min (m.shape(2), m.lists{1}.shape(2)));
    count = sum (max (ends - max (offsets, 0), 0));
  else
    count = m.lists{1}.size;
  endif
endfunction
