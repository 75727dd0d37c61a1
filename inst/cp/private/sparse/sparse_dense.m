## A = sparse_dense (M)
##
## M as an array.  Any other value is left as it is.

function a = sparse_dense (a)
  if (isstruct (a))
    a = __cpgpu_numpy__ (full (a.engine), a.shape, a.dtype);
  endif
endfunction
