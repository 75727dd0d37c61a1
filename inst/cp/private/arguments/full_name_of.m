## NAME = full_name_of (CALLER)
##
## What errors call the function: cp.CALLER, or CALLER itself if it is of cupyx.

function name = full_name_of (caller)
  name = merge (strncmp (caller, "cupyx.", 6), caller, ["cp." caller]);
endfunction
