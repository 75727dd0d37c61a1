## TF = cp.iscomplex (X)
##
## Whether each element has an imaginary part other than zero.
##
## Example:
##   cp.iscomplex ([1 2i])

function tf = iscomplex (x)
  tf = cp.imag (x) != 0;
endfunction
