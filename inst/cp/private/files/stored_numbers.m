## VALUES = stored_numbers (SOURCE, TYPE, OFFSET, COUNT)
##
## A host column of the COUNT numbers that begin OFFSET bytes into an open stream,
## or a row of bytes, which is long enough.  TYPE is one of npy_types, with a byte
## order.

function values = stored_numbers (source, type, offset, count)
  is_swapped = strcmp (type.byte_order, "ieee-be");
  if (isa (source, "uint8"))
    values = typecast (source(offset + 1:offset + count * type.bytes), type.stored)(:);
    if (is_swapped)
      values = swapbytes (values);
    endif
  else
    words = count * type.parts * (1 + type.is_long);
    fseek (source, offset, "bof");
    [values, found] = fread (source, words, ["*", type.stored], 0, type.byte_order);
    if (found != words)
      error ("reading stopped after %d of %d numbers", found, words);
    endif
    values = cast (values(:), type.stored);
  endif
  if (strcmp (type.dtype, "float16"))
    values = every_half ()(int32 (values) + 1);
  elseif (type.is_long)
    values = long_doubles (values(1 + is_swapped:2:end), values(2 - is_swapped:2:end));
  endif
  if (type.parts == 2)
    values = complex (values(1:2:end), values(2:2:end));
  endif
endfunction

## A file does not say which format it has. As in NumPy, it is this machine's: x87's 80 bits, or
## else IEEE's 128.
function values = long_doubles (low, high)
  if (strncmp (computer (), "x86", 3))
    top = double (bitand (high, 65535));
    fraction = double (low) / 2 ^ 63;
    is_infinite = low == bitshift (uint64 (1), 63);
  else
    top = double (bitshift (high, -48));
    leading = double (bitand (high, 2 ^ 48 - 1));
    fraction = (mod (top, 32768) > 0) + leading / 2 ^ 48 + double (low) / 2 ^ 112;
    is_infinite = leading == 0 & low == 0;
  endif
  exponent = mod (top, 32768) - 16383;
  first = min (max (exponent, -1000), 1000);
  values = fraction .* 2 .^ first .* 2 .^ min (max (exponent - first, -100), 100);
  values(exponent == 16384) = NaN;
  values(exponent == 16384 & is_infinite) = Inf;
  values(top >= 32768) *= -1;
endfunction
