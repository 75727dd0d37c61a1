## DTYPE = cp.uint ()
##
## Another name for the dtype uint64.
##
## Example:
##   cp.zeros (2, cp.uint)

function name = uint ()
  name = "uint64";
endfunction
