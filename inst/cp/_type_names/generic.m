## KIND = cp.generic ()
##
## Stands for every dtype in cp.issubdtype.  It is the string of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.generic)

function kind = generic ()
  kind = "generic";
endfunction
