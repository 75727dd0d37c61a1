## DTYPE = cp.ubyte ()
##
## Another name for the dtype uint8.
##
## Example:
##   cp.zeros (2, cp.ubyte)

function name = ubyte ()
  name = "uint8";
endfunction
