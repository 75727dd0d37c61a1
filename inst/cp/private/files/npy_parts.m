## PARTS = npy_parts (A)
##
## The contents of a .npy file of the array A, as a cell of its header's bytes and
## a row of its stored numbers.

function parts = npy_parts (a)
  a = cp.asarray (a);
  type = npy_types (a.dtype);
  parts = {header_for(type, a.shape), cast(stored_values (cp.ravel (a))(:).', type.stored)};
endfunction

## Version 1.0, which holds any shape.  The data start at a multiple of 64 bytes.
function bytes = header_for (type, shape)
  text = sprintf ("{'descr': '%s%s', 'fortran_order': False, 'shape': %s, }",
                  merge (type.bytes == 1, "|", "<"), type.code, tuple_text (shape));
  text = [text, blanks(mod (-(numel (text) + 11), 64)), "\n"];
  count = numel (text);
  bytes = uint8 ([147, double("NUMPY"), 1, 0, mod(count, 256), floor(count / 256), double(text)]);
endfunction

function values = stored_values (a)
  if (iscomplex (a))
    values = [gather(a.real); gather(a.imag)];
  elseif (strcmp (a.dtype, "float16"))
    x = gather (a);
    values = lookup (every_half ()(1:double (0x7C00) + 1), abs (x)) - 1;
    values(isnan (x)) = double (0x7E00);
    values += 2 ^ 15 * (signbit (x) != 0);
  else
    values = gather (a);
  endif
endfunction
