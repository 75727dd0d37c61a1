## KIND = cp.number ()
##
## Stands for every dtype but bool in cp.issubdtype.  It is the string of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.number)

function kind = number ()
  kind = "number";
endfunction
