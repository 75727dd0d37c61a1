## TF = isdlarray (X)
##
## Return whether X is a dlarray.
##
## Example:
##   isdlarray (dlarray (1))
##
## See also: dlarray.

function tf = isdlarray (x)
  if (nargin != 1)
    error ("Octave:invalid-fun-call", "isdlarray: takes one argument");
  endif
  tf = isa (x, "dlarray");
endfunction
