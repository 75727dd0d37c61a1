## B = cp.put_along_axis (A, INDICES, VALUES, AXIS)
##
## A with VALUES in the places that cp.take_along_axis would read.  With the AXIS
## [], INDICES are into cp.ravel (A).  A itself is not changed.
##
## Example:
##   a = cp.asarray ([1 5; 7 2]); cp.put_along_axis (a, cp.argmax (a, 1, true), 0, 1)

function b = put_along_axis (a, indices, values, axis)
  a = cp.asarray (a);
  [b, subscripts] = places_along ("put_along_axis", a, indices, axis);
  b(subscripts{:}) = values;
  b = cp.reshape (b, a.shape);
endfunction
