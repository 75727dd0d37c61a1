## A = read_npy (SOURCE, LONGEST)
##
## The array that a .npy file holds.  SOURCE is an open stream or a row of bytes,
## and the header may have LONGEST bytes.

function a = read_npy (source, longest)
  fetch = @(offset, count) double (stored_numbers (source, npy_types ("u1"), offset, count)');
  total = byte_count (source);
  start = fetch (0, min (total, 12));
  if (! isempty (start) && start(1) == 128)
    error ("this is a Python pickle, which is never loaded");
  elseif (total < 8 || any (start(1:6) != [147, double("NUMPY")]))
    error ("this is not a .npy file");
  elseif (! any (start(7) == 1:3) || start(8) != 0)
    error ("version %d.%d of the format is unknown", start(7:8));
  endif
  offset = merge (start(7) == 1, 10, 12);
  start(end+1:offset) = 0;
  count = start(9:offset) * 256 .^ (0:offset - 9)';
  if (count > longest)
    error ("the header claims %d bytes, but may have at most %d", count, longest);
  elseif (offset + count > total)
    error ("the file is truncated in its header");
  endif
  header = npy_header (char (fetch (offset, count)));
  [type, shape] = deal (header.type, header.shape);
  [needed, left] = deal (prod (shape) * type.bytes, total - offset - count);
  if (needed > left)
    error ("the file is truncated: its header promises %.0f bytes of data, but %d follow", needed,
           left);
  endif
  values = stored_numbers (source, type, offset + count, prod (shape));
  if (header.fortran_order)
    a = __cpgpu_numpy__ (values, shape, type.dtype);
  else
    a = cp.transpose (__cpgpu_numpy__ (values, fliplr (shape), type.dtype));
  endif
endfunction
