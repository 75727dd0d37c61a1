## DTYPE = cp.longlong ()
##
## Another name for the dtype int64.
##
## Example:
##   cp.zeros (2, cp.longlong)

function name = longlong ()
  name = "int64";
endfunction
