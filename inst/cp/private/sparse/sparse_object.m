## A = sparse_object (M)
##
## The user's matrix for a sparse_state.  Any other value is left as it is.

function a = sparse_object (a)
  persistent helpers = struct ("served", @sparse_served, "scaled", @sparse_scaled,
                               "transposed", @sparse_transposed);
  if (isstruct (a))
    a = __cpgpu_objects__.sparse_matrix (a, helpers);
  endif
endfunction
