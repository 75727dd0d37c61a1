## M = sparse_state (ENGINE, DTYPE, FORMAT, IS_ARRAY, IS_VECTOR)
##
## What a matrix of cupyx.scipy.sparse is made of, and what these helpers pass:
##
##   engine     a sparse gpuarray.  It is logical or double, and holds only numbers of DTYPE
##   format     "csr", "csc", "coo" or "dia", which decides only what the attributes show
##   is_array   it is spelt _array, so that it may have one axis
##   is_vector  it has one, and the engine is a row
##   by_rows    the attributes list its elements row by row
##   lists      the arrays of its format that it was made from, with their repeats and zeros; or {}

function m = sparse_state (engine, dtype, format, is_array, is_vector = false)
  m = struct ("engine", {engine}, "dtype", dtype, "format", format, "is_array", is_array,
              "is_vector", is_vector, "shape", size (engine)(1 + is_vector:2),
              "by_rows", ! strcmp (format, "csc"), "lists", {{}});
endfunction
