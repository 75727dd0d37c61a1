## E = cupyx.scipy.linalg.expm (A)
##
## The exponential of each square matrix in the last two axes.
##
## Example:
##   cupyx.scipy.linalg.expm ([0 1; -1 0])

function E = expm (A)
  A = cp.asarray (A);
  if (A.size == 1 && A.ndim < 2)
    A = cp.reshape (A, [1, 1]);
  endif
  A = cp.astype (A, sparse_dtype (strrep (A.dtype, "bool", "float64")));
  [pages, stack, dtype] = as_pages ("cupyx.scipy.linalg.expm", A, true);
  exponential = @(page) full (feval ("expm", page));
  if (rows (pages) == 1)
    pages = exp (pages);
  elseif (ismatrix (pages))
    pages = exponential (pages);
  elseif (! isempty (pages))
    for k = 1:size (pages, 3)
      pages(:,:,k) = exponential (pages(:,:,k));
    endfor
  endif
  E = as_stack (pages, stack, size (pages, 1:2), dtype);
endfunction
