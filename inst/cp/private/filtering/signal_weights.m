## [VALUES, DTYPE] = signal_weights (CALLER, WHAT, X, WIDTH)
##
## A filter's coefficients, or a window, under Octave's rules, on the host or the
## device as X is.  They are a vector, which is made a column, or else rows of this
## WIDTH.  Errors call them WHAT.

function [x, dtype] = signal_weights (caller, what, x, width = 1)
  if (isa (x, "double") && ! isgpuarray (x) && ! issparse (x))
    dtype = merge (isreal (x), "float64", "complex128");
  elseif ((isnumeric (x) || islogical (x)) && ! issparse (x))
    a = cp.asarray (x);
    dtype = a.dtype;
    if (isgpuarray (x))
      x = gpuarray (x);
    endif
  else
    error ("%s: %s must be a full numeric array", caller, what);
  endif
  if (width == 1 && isvector (x) && ! isempty (x))
    x = x(:);
  elseif (width == 1)
    error ("%s: %s must be a vector that is not empty", caller, what);
  elseif (! ismatrix (x) || columns (x) != width || isempty (x))
    error ("%s: %s must have at least one row, and %d columns", caller, what, width);
  endif
endfunction
