## DTYPE = cp.int_ ()
##
## Another name for the dtype int64.
##
## Example:
##   cp.zeros (2, cp.int_)

function name = int_ ()
  name = "int64";
endfunction
