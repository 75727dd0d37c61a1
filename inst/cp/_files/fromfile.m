## A = cp.fromfile (FILE, "dtype", "float64", "count", -1, "sep", "", "offset", 0)
##
## A vector of the numbers in a raw binary file, from the byte "offset" on; "dtype"
## may have a byte order, as ">u2" has.  With "sep" the file is text, as for
## cp.fromstring.
##
## Example:
##   file = [tempname(), ".npy"]; cp.save (file, [1 2]); cp.fromfile (file, "offset", 128)
##   delete (file)

function a = fromfile (file, varargin)
  [dtype, count, separator, offset] = read_raw_keywords ("fromfile", varargin, "count", -1,
                                                         "sep", "", "offset", 0);
  if (isempty (separator))
    [stream, closer] = opened_file ("fromfile", file);
    a = raw_array ("fromfile", stream, dtype, count, offset, false);
  elseif (! isequal (offset, 0))
    error ('cp.fromfile: only a binary file takes "offset"');
  else
    a = cp.fromstring (text_of_file ("fromfile", file, ""), dtype, count, separator);
  endif
endfunction
