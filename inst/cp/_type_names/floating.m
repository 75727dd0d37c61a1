## KIND = cp.floating ()
##
## Stands for the real floating dtypes in cp.issubdtype.  It is the string of its
## name.
##
## Example:
##   cp.issubdtype ("float32", cp.floating)

function kind = floating ()
  kind = "floating";
endfunction
