## DTYPE = cp.double ()
##
## Another name for the dtype float64.
##
## Example:
##   cp.zeros (2, cp.double)

function name = double ()
  name = "float64";
endfunction
