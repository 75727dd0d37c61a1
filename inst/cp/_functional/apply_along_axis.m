## B = cp.apply_along_axis (F, AXIS, A, ...)
##
## F (V, ...) for each vector V along an axis of A.  The axes of its results take
## the place of AXIS, and the first result sets their shape and dtype.  F is called
## once for each vector, so a function's own "axis" is much faster.
##
## Example:
##   cp.apply_along_axis (@(v) v(-1) - v(0), 1, [1 2 4; 3 9 27])

function b = apply_along_axis (f, axis, a, varargin)
  f = as_function ("apply_along_axis", "F", f);
  axis = one_number ("apply_along_axis", "the axis", axis);
  [a, axis] = one_axis ("apply_along_axis", with_rank ("apply_along_axis", a, 1), axis);
  a = axes_last (a, axis);
  others = a.shape(1:end-1);
  if (any (others == 0))
    error ("cp.apply_along_axis: there are no vectors to apply F to");
  endif
  vectors = cp.reshape (a, [prod(others), a.shape(end)]);
  results = cell (1, prod (others));
  for k = 1:numel (results)
    results{k} = as_operand (f (vectors(k - 1), varargin{:}));
    results{k} = cp.broadcast_to (cp.astype (results{k}, results{1}.dtype), results{1}.shape);
  endfor
  b = cp.reshape (cp.stack (results), [others, results{1}.shape]);
  own = 0:results{1}.ndim - 1;
  b = cp.moveaxis (b, numel (others) + own, axis + own);
endfunction
