## TF = cp.iscomplexobj (X)
##
## Whether X has a complex dtype, as a host logical.
##
## Example:
##   cp.iscomplexobj ([1 2i])

function tf = iscomplexobj (x)
  tf = iscomplex (x);
endfunction
