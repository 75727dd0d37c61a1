## KIND = cp.complexfloating ()
##
## Stands for the complex dtypes in cp.issubdtype.  It is the string of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.complexfloating)

function kind = complexfloating ()
  kind = "complexfloating";
endfunction
