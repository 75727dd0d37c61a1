## DTYPE = cp.short ()
##
## Another name for the dtype int16.
##
## Example:
##   cp.zeros (2, cp.short)

function name = short ()
  name = "int16";
endfunction
