## cp.savez (FILE, A, ..., NAME, B, ...)
##
## Write arrays to a .npz archive, which NumPy and cp.load read.  One that follows
## no NAME is called arr_0, arr_1 and so on, and a struct gives its fields.  ".npz"
## is added to a name that lacks it.  An existing file is replaced only once the
## new one is complete.
##
## Example:
##   file = [tempname(), ".npz"]; cp.savez (file, "x", 1:3); cp.load (file).x, delete (file)

function savez (file, varargin)
  write_npz ("savez", file, varargin, false);
endfunction
