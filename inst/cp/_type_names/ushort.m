## DTYPE = cp.ushort ()
##
## Another name for the dtype uint16.
##
## Example:
##   cp.zeros (2, cp.ushort)

function name = ushort ()
  name = "uint16";
endfunction
