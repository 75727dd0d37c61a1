## TF = cp.isneginf (X)
##
## Whether each real element is -Inf.
##
## Example:
##   cp.isneginf ([-Inf 0 Inf])

function tf = isneginf (x)
  tf = ufunc_operands ("isneginf", "f", {}, x) == -Inf;
endfunction
