## DTYPE = cp.cdouble ()
##
## Another name for the dtype complex128.
##
## Example:
##   cp.zeros (2, cp.cdouble)

function name = cdouble ()
  name = "complex128";
endfunction
