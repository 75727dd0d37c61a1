## TF = cp.is_available ()
##
## Whether arrays are computed on a GPU, rather than by the cpu back end.
##
## Example:
##   cp.is_available ()

function tf = is_available ()
  tf = canUseGPU ();
endfunction
