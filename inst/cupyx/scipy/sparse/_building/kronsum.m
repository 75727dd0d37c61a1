## C = cupyx.scipy.sparse.kronsum (A, B, "format", "csr")
##
## The Kronecker sum of two square matrices: kron (I, A) + kron (B, I).
##
## Example:
##   D = cupyx.scipy.sparse.diags ([-1 2 -1], [-1 0 1], [3 3]);
##   cupyx.scipy.sparse.kronsum (D, D)

function C = kronsum (A, B, varargin)
  name = "cupyx.scipy.sparse.kronsum";
  format = read_keywords (name, varargin, "format", "");
  [a, b] = deal (sparse_of (name, A), sparse_of (name, B));
  if (! (issquare (a.engine) && issquare (b.engine)))
    error ("%s: both matrices must be square", name);
  endif
  unit = @(m) sparse_identity ("eye", m.shape(end), [], 0, "bool", "");
  C = (cupyx.scipy.sparse.kron (unit (b), sparse_object (a))
       + cupyx.scipy.sparse.kron (sparse_object (b), unit (a)));
  m = state_of (C);
  m.is_array = a.is_array || b.is_array;
  C = sparse_object (sparse_as (name, m, format));
endfunction
