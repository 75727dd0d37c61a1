## B = cp.insert (A, OBJ, VALUES, "axis", AXIS)
##
## A with VALUES put before the slices along AXIS, or the elements of cp.ravel (A),
## that OBJ names: indices, a mask, or a slice such as "::2".  VALUES take the
## dtype of A.  Several may go before a single index.
##
## Example:
##   cp.insert ([10 20 30], [1 3], [15 35])

function b = insert (a, obj, values, varargin)
  axis = read_keywords ("insert", varargin, "axis", []);
  [a, axis] = one_axis ("insert", with_rank ("insert", a, ! is_none (axis)), axis);
  shape = a.shape;
  n = shape(axis + 1);
  if (ischar (obj))
    obj = iota (n)(obj);
  elseif (islogical (obj))
    obj = cp.flatnonzero (with_rank ("insert", obj, 1, 1));
  endif
  k = with_rank ("insert", as_indices ("insert", "the indices", obj), 0, 1);
  if (cp.any (k < -n | k > n))
    error ("cp.insert: an index is out of bounds for a length of %d", n);
  endif
  values = cp.asarray (values, a.dtype);
  places = cp.ravel (cp.where (k < 0, k + n, k));
  if (k.size == 1)
    values = cp.asarray (values, "ndmin", a.ndim);
    if (k.ndim == 0)
      values = cp.moveaxis (values, 0, axis);
    endif
    places = places + iota (values.shape(axis + 1));
  else
    places = places + cp.argsort (cp.argsort (places));
  endif
  shape(axis + 1) += places.size;
  is_old = cp.ones (shape(axis + 1), "bool");
  is_old(places) = false;
  b = assigned_along (cp.zeros (shape, a.dtype), axis, places, values);
  b = assigned_along (b, axis, is_old, a);
endfunction
