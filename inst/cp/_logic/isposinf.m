## TF = cp.isposinf (X)
##
## Whether each real element is Inf.
##
## Example:
##   cp.isposinf ([-Inf 0 Inf])

function tf = isposinf (x)
  tf = ufunc_operands ("isposinf", "f", {}, x) == Inf;
endfunction
