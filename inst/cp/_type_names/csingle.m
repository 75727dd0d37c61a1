## DTYPE = cp.csingle ()
##
## Another name for the dtype complex64.
##
## Example:
##   cp.zeros (2, cp.csingle)

function name = csingle ()
  name = "complex64";
endfunction
