## A = cp.frombuffer (BYTES, "dtype", DTYPE, "count", -1, "offset", 0)
##
## A vector of the numbers that the memory of a host array or string holds, from
## the byte "offset" on.  DTYPE is float64 unless given, and may have a byte order,
## as ">u2" has.
##
## Example:
##   cp.frombuffer (uint8 ([1 0 2 0]), "uint16")

function a = frombuffer (bytes, varargin)
  [dtype, count, offset] = read_raw_keywords ("frombuffer", varargin, "count", -1, "offset", 0);
  bytes = gather (bytes);
  if (! (isnumeric (bytes) || ischar (bytes) || islogical (bytes)) || issparse (bytes))
    error ("cp.frombuffer: the buffer must be a full array, or a string");
  endif
  a = raw_array ("frombuffer", typecast (bytes(:).', "uint8"), dtype, count, offset, true);
endfunction
