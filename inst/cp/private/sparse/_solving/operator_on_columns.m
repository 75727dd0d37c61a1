## [FORTH, BACK] = operator_on_columns (OP, DTYPE)
##
## The products of an operator and of its adjoint for the solvers, whose vectors are columns of
## doubles under Octave's rules.  The user's functions are given vectors of DTYPE.

function [forth, back] = operator_on_columns (op, dtype)
  if (is_none (op.matrix))
    forth = @(x) through (op.forth, x, dtype);
    back = @(x) through (op.back, x, dtype);
  else
    a = double (op.matrix);
    ## Octave would take a vector of one element for a scalar, and leave the product sparse.
    if (any (op.shape == 1))
      a = full (a);
    endif
    forth = @(x) a * x;
    back = @(x) a' * x;
  endif
endfunction

function y = through (f, x, dtype)
  y = double (__cpgpu_plain__ (f (__cpgpu_numpy__ (x, rows (x), dtype))));
endfunction
