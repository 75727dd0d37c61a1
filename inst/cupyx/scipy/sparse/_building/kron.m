## C = cupyx.scipy.sparse.kron (A, B, "format", "coo")
##
## The Kronecker product of two sparse or dense matrices: a block of B times each
## element of A.
##
## Example:
##   cupyx.scipy.sparse.kron (cupyx.scipy.sparse.eye (2), [1 2; 3 4]).toarray ()

function C = kron (A, B, varargin)
  name = "cupyx.scipy.sparse.kron";
  format = read_keywords (name, varargin, "format", "");
  [a, b] = deal (sparse_of (name, A), sparse_of (name, B));
  sparse_shape (name, size (a.engine) .* size (b.engine));
  m = sparse_state (__cpgpu__ ("kron", a.engine, b.engine), cp.result_type (a.dtype, b.dtype), "coo",
                    a.is_array || b.is_array);
  C = sparse_object (sparse_as (name, sparse_rounded (m), format));
endfunction
