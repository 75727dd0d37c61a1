## X = cp.linalg.tensorsolve (A, B, "axes", AXES)
##
## The X for which cp.tensordot (A, X, X.ndim) is B.  The AXES of A are first moved to
## the end.
##
## Example:
##   cp.linalg.tensorsolve (cp.reshape (eye (6), [6 2 3]), 1:6)

function x = tensorsolve (a, b, varargin)
  name = "linalg.tensorsolve";
  axes = read_keywords (name, varargin, "axes", []);
  [a, b] = deal (cp.asarray (a), cp.asarray (b));
  if (! is_none (axes))
    a = axes_last (a, __cpgpu_axes__ (name, axes, a.ndim));
  endif
  shape = [zeros(1, 0), a.shape(b.ndim+1:a.ndim)];
  n = prod (shape);
  if (a.size != n ^ 2 || b.size != n)
    error ("cp.%s: the first %d axes of A, the rest, and B must have as many elements", name,
           b.ndim);
  endif
  x = cp.reshape (cp.linalg.solve (cp.reshape (a, [n, n]), cp.ravel (b)), shape);
endfunction
