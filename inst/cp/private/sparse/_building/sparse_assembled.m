## M = sparse_assembled (SHAPE, ROW, COL, VALUES, IS_ARRAY)
##
## The "coo" matrix of the sums of VALUES.  The indices are int64 arrays, and in range.

function m = sparse_assembled (shape, row, col, values, is_array)
  dtype = sparse_dtype (values.dtype);
  lengths = [1, shape](end-1:end);
  engine = __cpgpu__ ("matrix_from_sums", lengths(1), lengths(2), row + col .* lengths(1),
                      cp.astype (values, dtype));
  m = sparse_rounded (sparse_state (engine, dtype, "coo", is_array, isscalar (shape)));
endfunction
