## KIND = cp.unsignedinteger ()
##
## Stands for the unsigned integers in cp.issubdtype.  It is the string of its
## name.
##
## Example:
##   cp.issubdtype ("float32", cp.unsignedinteger)

function kind = unsignedinteger ()
  kind = "unsignedinteger";
endfunction
