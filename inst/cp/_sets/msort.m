## B = cp.msort (A)
##
## A sorted along its first axis.
##
## Example:
##   cp.msort ([3 1; 2 4])

function b = msort (a)
  b = cp.sort (a, 0);
endfunction
