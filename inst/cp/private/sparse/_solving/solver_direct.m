## X = solver_direct (CALLER, M, B)
##
## The solution, as an array, of the square sparse_state M for a vector or matrix B.  A singular
## matrix gives NaN, and the warning Octave:singular-matrix.

function x = solver_direct (caller, m, b)
  b = with_rank (caller, b, 1, 2);
  if (m.is_vector || any (m.shape != b.shape(1)))
    error ("%s: A must be square, with as many rows as B (%d), but has the shape %s", caller,
           b.shape(1), mat2str (m.shape));
  endif
  dtype = cp.result_type (m.dtype, "float32", b.dtype);
  x = double (__cpgpu_plain__ (b));
  if (! isempty (x))
    x = quotient (double (m.engine), x);
    if (isempty (x))
      warning ("Octave:singular-matrix", "%s: the matrix is singular", caller);
      x = NaN (size (__cpgpu_plain__ (b)), "gpuArray");
    endif
  endif
  x = __cpgpu_numpy__ (x, b.shape, dtype);
endfunction

## Empty if A is singular, where Octave would go on to least squares.
function x = quotient (a, b)
  warning ("error", "Octave:singular-matrix", "local");
  x = [];
  if (nnz (a) < rows (a))
    return;
  elseif (isscalar (a))
    x = b / full (a);
    return;
  endif
  try
    x = a \ b;
  catch problem;
    if (! strcmp (problem.identifier, "Octave:singular-matrix"))
      rethrow (problem);
    endif
  end_try_catch
endfunction
