## N = byte_count (SOURCE)
##
## The length of an open stream, or of a row of bytes.

function n = byte_count (source)
  if (isa (source, "uint8"))
    n = numel (source);
  else
    fseek (source, 0, "eof");
    n = ftell (source);
  endif
endfunction
