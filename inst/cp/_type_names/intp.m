## DTYPE = cp.intp ()
##
## Another name for the dtype int64.
##
## Example:
##   cp.zeros (2, cp.intp)

function name = intp ()
  name = "int64";
endfunction
