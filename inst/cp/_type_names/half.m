## DTYPE = cp.half ()
##
## Another name for the dtype float16.
##
## Example:
##   cp.zeros (2, cp.half)

function name = half ()
  name = "float16";
endfunction
