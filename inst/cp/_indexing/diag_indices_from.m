## [I, J, ...] = cp.diag_indices_from (A)
##
## The subscripts of the main diagonal of A, whose axes must have one length.
##
## Example:
##   [i, j] = cp.diag_indices_from (magic (3))

function varargout = diag_indices_from (a)
  shape = with_rank ("diag_indices_from", a, 2).shape;
  if (any (shape != shape(1)))
    error ("cp.diag_indices_from: the axes must all have one length");
  endif
  varargout = repmat ({iota(shape(1))}, size (shape));
endfunction
