## A = sparse_object (M)
##
## The user's matrix for a sparse_state.  Any other value is left as it is.

function a = sparse_object (a)
  if (isstruct (a))
    a = __cpgpu_objects__.sparse_matrix (a, @sparse_served);
  endif
endfunction
