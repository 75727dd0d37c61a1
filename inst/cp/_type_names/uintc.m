## DTYPE = cp.uintc ()
##
## Another name for the dtype uint32.
##
## Example:
##   cp.zeros (2, cp.uintc)

function name = uintc ()
  name = "uint32";
endfunction
