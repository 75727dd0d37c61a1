## A = assigned_along (A, AXIS, SUBSCRIPT, VALUES)
##
## Write to one axis, counted from 0, as index_along reads it.

function a = assigned_along (a, axis, subscript, values)
  before = {":"}(ones (1, axis));
  a(before{:}, subscript) = values;
endfunction
