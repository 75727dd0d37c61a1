## B = cp.unpackbits (A, "axis", AXIS, "count", COUNT, "bitorder", "big")
##
## The bits of each uint8, along AXIS or cp.ravel (A): the highest first, or with
## "little" the lowest.  COUNT keeps so many, adding zeros if need be; a negative
## one drops so many.
##
## Example:
##   cp.unpackbits (uint8 ([160 3]))

function b = unpackbits (a, varargin)
  [axis, count, order] = read_keywords ("unpackbits", varargin, "axis", [], "count", [],
                                        "bitorder", "big");
  is_big = one_of ("unpackbits", "bitorder", order, {"big", "little"}) == 1;
  [a, axis] = one_axis ("unpackbits", a, axis);
  if (! strcmp (a.dtype, "uint8"))
    error ("cp.unpackbits: the array must be of uint8, not %s", a.dtype);
  endif
  shape = a.shape;
  shifts = iota (8, a.ndim - axis);
  if (is_big)
    shifts = 7 - shifts;
  endif
  ## The bits of a byte are neighbours in Fortran's order, which is that of the storage.
  b = cp.right_shift (cp.expand_dims (a, axis), cp.astype (shifts, "uint8")) & 1;
  n = shape(axis + 1) *= 8;
  b = cp.reshape (b, shape, "order", "F");
  if (! is_none (count))
    count = one_number ("unpackbits", '"count"', count, -n);
    shape(axis + 1) = max (count - n, 0);
    b = cp.concatenate ({index_along(b, axis, cp.slice (count)), cp.zeros(shape, "uint8")}, axis);
  endif
endfunction
