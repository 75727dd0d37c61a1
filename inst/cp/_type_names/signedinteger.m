## KIND = cp.signedinteger ()
##
## Stands for the signed integers in cp.issubdtype.  It is the string of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.signedinteger)

function kind = signedinteger ()
  kind = "signedinteger";
endfunction
