## A = cupyx.scipy.sparse.spdiags (DATA, DIAGS, "m", M, "n", N, "format", FORMAT)
##
## The M by N matrix that has DATA(K, J) in column J of the diagonal DIAGS(K).  M may
## be the shape.  By default the matrix is square, and as wide as DATA.
##
## Example:
##   cupyx.scipy.sparse.spdiags ([1 2 3; 4 5 6], [0 1], 3, 3).toarray ()

function A = spdiags (data, diags, varargin)
  name = "cupyx.scipy.sparse.spdiags";
  [m, n, format] = read_keywords (name, varargin, "m", [], "n", [], "format", "");
  if (is_none (m) && is_none (n))
    m = [1, 1] * cp.atleast_2d (data).shape(end);
  elseif (! is_none (n))
    m = {m, n};
  endif
  state = sparse_from_lists (name, {data, diags}, "dia", sparse_shape (name, m), "", false);
  A = sparse_object (sparse_as (name, state, format));
endfunction
