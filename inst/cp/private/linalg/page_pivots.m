## D = page_pivots (PAGES)
##
## A column for each square page, whose product is its determinant: the pivots
## of LU, each negated if it took an exchange of rows.

function d = page_pivots (pages)
  [n, ~, count] = size (pages);
  if (isempty (pages))
    d = reshape (pages, n, count);
    return;
  endif
  d = reshape (__cpgpu__ ("page_pivots", pages), n, count);
endfunction
