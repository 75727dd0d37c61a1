## B = cp.require (A, "dtype", DTYPE, "requirements", FLAGS)
##
## As cp.asarray.  FLAGS, such as "C" or {"F", "W"}, are about storage, and have no
## effect.
##
## Example:
##   cp.require ([1 2], "float32", "C")

function b = require (a, varargin)
  [dtype, flags] = read_keywords ("require", varargin, "dtype", [], "requirements", "");
  known = {"C", "C_CONTIGUOUS", "CONTIGUOUS", "F", "F_CONTIGUOUS", "FORTRAN", "A", "ALIGNED", ...
           "W", "WRITEABLE", "O", "OWNDATA", "E", "ENSUREARRAY"};
  if (ischar (flags) && ! any (strcmpi (flags, known)))
    flags = num2cell (flags);
  endif
  if (! (isempty (flags) || ((ischar (flags) || iscellstr (flags))
                             && all (ismember (upper (flags), known)))))
    error ('cp.require: the requirements are "C", "F", "A", "W", "O" and "E"');
  endif
  b = cp.asarray (a, dtype);
endfunction
