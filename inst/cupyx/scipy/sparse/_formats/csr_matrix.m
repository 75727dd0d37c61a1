## A = cupyx.scipy.sparse.csr_matrix (X, "shape", SHAPE, "dtype", DTYPE)
##
## A sparse matrix on the device, under SciPy's rules, that shows its compressed rows.
## X is one of:
##
##   a dense array, or a sparse matrix of this module or of Octave's
##   [M N], or {M, N}         zeros of that shape
##   {DATA, {ROW, COL}}       DATA(K) in row ROW(K) and column COL(K); repeats are added
##   {DATA, INDICES, INDPTR}  row I has the entries from INDPTR(I) up to INDPTR(I + 1)
##
## Indices count from 0.  DTYPE is bool, float32, float64, complex64 or complex128;
## integers become float64.  A host row of two whole numbers is a shape, so pass such a
## dense row through cp.asarray.
##
## A has the attributes shape, ndim, dtype, format, nnz, data, indices, indptr, T, H,
## real and imag.  Its methods are toarray, todense, get, tocsr, tocsc, tocoo, todia,
## asformat, astype, copy, transpose, conj, reshape, dot, multiply, power, maximum,
## minimum, sum, mean, max, min, count_nonzero, nonzero, diagonal, trace, setdiag,
## getrow, getcol, sum_duplicates, eliminate_zeros, sort_indices, and the functions
## such as sqrt that keep a zero.  None changes A: write A = A.setdiag (1).
##
## As for arrays of cp, * is the matrix product and .* multiplies elements.  gather (A)
## is Octave's sparse matrix, and gpuarray (A) that on the device.
##
## Example:
##   A = cupyx.scipy.sparse.csr_matrix ({[1 2 3], {[0 1 1], [0 0 2]}});
##   A * cp.ones (3)

function A = csr_matrix (arg1, varargin)
  A = sparse_constructed ("csr_matrix", arg1, varargin);
endfunction
