## A = cp.fromDlpack (X)
##
## An old name for cp.from_dlpack.
##
## Example:
##   cp.fromDlpack (cp.to_dlpack (cp.arange (3)))

function a = fromDlpack (dltensor)
  a = cp.from_dlpack (dltensor);
endfunction
