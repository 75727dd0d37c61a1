## B = cp.packbits (A, "axis", AXIS, "bitorder", "big")
##
## Whether each integer or bool is nonzero, eight to a uint8, along AXIS or
## cp.ravel (A).  The first is the highest bit, or with "little" the lowest.  The
## last byte is filled with zeros.
##
## Example:
##   cp.packbits (logical ([1 0 1]))

function b = packbits (a, varargin)
  [axis, order] = read_keywords ("packbits", varargin, "axis", [], "bitorder", "big");
  shifts = {7:-1:0, 0:7}{one_of("packbits", "bitorder", order, {"big", "little"})};
  if (isfloat (a))
    a = as_indices ("packbits", "the elements", a);
  endif
  [a, axis] = one_axis ("packbits", a, axis);
  bits = cp.astype (cp.astype (a, "bool"), "uint8");
  shape = a.shape;
  shape(axis + 1) = mod (-shape(axis + 1), 8);
  if (shape(axis + 1) > 0)
    bits = cp.concatenate ({bits, cp.zeros(shape, "uint8")}, axis);
  endif
  b = 0;
  for k = 1:8
    b += cp.left_shift (index_along (bits, axis, cp.slice (k - 1, [], 8)), shifts(k));
  endfor
endfunction
