## DTYPE = cp.ulonglong ()
##
## Another name for the dtype uint64.
##
## Example:
##   cp.zeros (2, cp.ulonglong)

function name = ulonglong ()
  name = "uint64";
endfunction
