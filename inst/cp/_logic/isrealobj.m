## TF = cp.isrealobj (X)
##
## Whether X has no complex dtype, as a host logical.
##
## Example:
##   cp.isrealobj ([1 2])

function tf = isrealobj (x)
  tf = ! iscomplex (x);
endfunction
