## DTYPE = cp.byte ()
##
## Another name for the dtype int8.
##
## Example:
##   cp.zeros (2, cp.byte)

function name = byte ()
  name = "int8";
endfunction
