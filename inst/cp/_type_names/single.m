## DTYPE = cp.single ()
##
## Another name for the dtype float32.
##
## Example:
##   cp.zeros (2, cp.single)

function name = single ()
  name = "float32";
endfunction
