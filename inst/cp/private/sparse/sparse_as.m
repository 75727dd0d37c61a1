## M = sparse_as (CALLER, M, FORMAT, DTYPE)
##
## M in another format and dtype.  Either may be empty, and then stays.

function m = sparse_as (caller, m, format, dtype = "")
  if (! (isempty (dtype) || strcmp (dtype, m.dtype)))
    if (! strcmp (dtype, sparse_dtype (dtype)))
      error ("%s: a sparse matrix is bool, float32, float64, complex64 or complex128, not %s",
             caller, dtype);
    endif
    m = sparse_mapped (m, @(x) cp.astype (x, dtype));
  endif
  if (! (isempty (format) || strcmp (format, m.format)))
    one_of (caller, "format", format, {"csr", "csc", "coo", "dia"});
    if (m.is_vector && ! any (strcmp (format, {"csr", "coo"})))
      error ('%s: an array of one axis must be "csr" or "coo"', caller);
    endif
    m.by_rows = strcmp (format, "csr") || (strcmp (format, "coo") && m.by_rows);
    m.format = format;
    m.lists = {};
  endif
endfunction
