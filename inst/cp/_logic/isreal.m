## TF = cp.isreal (X)
##
## Whether the imaginary part of each element is zero.
##
## Example:
##   cp.isreal ([1 2i])

function tf = isreal (x)
  tf = cp.imag (x) == 0;
endfunction
