## B = cp.put_along_axis (A, INDICES, VALUES, AXIS)
##
## A with VALUES in the places that cp.take_along_axis would read.  With the AXIS
## [], INDICES are into cp.ravel (A).  A itself is not changed.
##
## Example:
##   a = cp.asarray ([1 5; 7 2]); cp.put_along_axis (a, cp.argmax (a, 1, true), 0, 1)

function b = put_along_axis (a, indices, values, axis)
  a = cp.asarray (a);
  [b, axis] = one_axis ("put_along_axis", a, axis);
  k = as_indices ("put_along_axis", "the indices", indices);
  if (k.ndim != b.ndim || islogical (indices))
    error ("cp.put_along_axis: the indices must be integers with as many axes as the array");
  endif
  subscripts = arrayfun (@iota, b.shape, b.ndim - 1:-1:0, "UniformOutput", false);
  subscripts{axis + 1} = k;
  b(subscripts{:}) = values;
  b = cp.reshape (b, a.shape);
endfunction
