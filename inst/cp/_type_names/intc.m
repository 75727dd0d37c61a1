## DTYPE = cp.intc ()
##
## Another name for the dtype int32.
##
## Example:
##   cp.zeros (2, cp.intc)

function name = intc ()
  name = "int32";
endfunction
