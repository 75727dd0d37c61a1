## A = raw_array (CALLER, SOURCE, DTYPE, COUNT, OFFSET, IS_STRICT)
##
## A vector of COUNT numbers, or with -1 of all, from OFFSET bytes into an open
## stream or a row of bytes.  DTYPE may have a byte order.  If IS_STRICT, the bytes
## must fit exactly.

function a = raw_array (caller, source, dtype, count, offset, is_strict)
  type = [];
  if (ischar (dtype) && isrow (dtype))
    type = npy_types (dtype);
  endif
  if (isempty (type))
    type = npy_types (__cpgpu_dtype__ (caller, merge (is_none (dtype), {"float64"}, {dtype}){1}));
  endif
  count = one_number (caller, '"count"', count);
  offset = one_number (caller, '"offset"', offset, 0);
  room = (byte_count (source) - offset) / type.bytes;
  if (is_strict && (room < max (count, 0) || (count < 0 && room != fix (room))))
    error ("cp.%s: %d bytes from byte %d on do not hold %s numbers of %d bytes", caller,
           byte_count (source), offset, merge (count < 0, "whole", num2str (count)), type.bytes);
  endif
  count = min (merge (count < 0, Inf, count), max (floor (room), 0));
  a = __cpgpu_numpy__ (stored_numbers (source, type, offset, count), count, type.dtype);
endfunction
