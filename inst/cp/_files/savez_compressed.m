## cp.savez_compressed (FILE, A, ..., NAME, B, ...)
##
## As cp.savez, but the members are deflated.
##
## Example:
##   file = [tempname(), ".npz"]; cp.savez_compressed (file, eye (9)); delete (file)

function savez_compressed (file, varargin)
  write_npz ("savez_compressed", file, varargin, true);
endfunction
