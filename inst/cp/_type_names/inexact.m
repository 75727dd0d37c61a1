## KIND = cp.inexact ()
##
## Stands for the real and complex floating dtypes in cp.issubdtype.  It is the
## string of its name.
##
## Example:
##   cp.issubdtype ("float32", cp.inexact)

function kind = inexact ()
  kind = "inexact";
endfunction
