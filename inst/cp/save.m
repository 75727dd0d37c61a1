## cp.save (FILE, A)
##
## Write an array to a .npy file, which NumPy and cp.load read.  ".npy" is added to
## a name that lacks it.  An existing file is replaced only once the new one is
## complete.
##
## Example:
##   file = [tempname(), ".npy"]; cp.save (file, magic (3)); cp.load (file), delete (file)

function save (file, a, varargin)
  if (nargin < 2 || ! (ischar (file) && isrow (file)))
    error ("cp.save: takes the name of a file, and an array");
  elseif (! endsWith (file, ".npy"))
    file = [file, ".npy"];
  endif
  read_keywords ("save", varargin, "allow_pickle", true, "fix_imports", true);
  parts = npy_parts (a);
  replace_file ("save", file, @(path) write_parts (path, parts));
endfunction
