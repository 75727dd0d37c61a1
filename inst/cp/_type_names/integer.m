## KIND = cp.integer ()
##
## Stands for the signed and unsigned integers in cp.issubdtype.  It is the string
## of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.integer)

function kind = integer ()
  kind = "integer";
endfunction
