## DTYPE = cp.uintp ()
##
## Another name for the dtype uint64.
##
## Example:
##   cp.zeros (2, cp.uintp)

function name = uintp ()
  name = "uint64";
endfunction
