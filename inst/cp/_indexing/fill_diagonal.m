## B = cp.fill_diagonal (A, VALUES, "wrap", false)
##
## A with VALUES, repeated if need be, on its main diagonal.  With "wrap", that of
## a tall matrix starts again after each square and a row.  A itself is not
## changed.
##
## Example:
##   cp.fill_diagonal (cp.zeros ([3 3]), [1 2 3])

function b = fill_diagonal (a, values, varargin)
  wraps = read_flags ("fill_diagonal", varargin, "wrap");
  b = with_rank ("fill_diagonal", a, 2);
  shape = b.shape;
  if (b.ndim > 2 && any (shape != shape(1)))
    error ("cp.fill_diagonal: the axes must all have one length, unless there are two");
  endif
  values = cp.asarray (values, b.dtype);
  if (values.size == 0 || b.size == 0)
    return;
  elseif (wraps && b.ndim == 2)
    subscripts = unravelled (cp.arange (0, b.size, shape(2) + 1), shape);
  else
    subscripts = repmat ({iota(min (shape))}, size (shape));
  endif
  b(subscripts{:}) = cycled (values, subscripts{1}.size);
endfunction
