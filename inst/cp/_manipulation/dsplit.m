## PARTS = cp.dsplit (A, SECTIONS)
##
## cp.split along the third axis.
##
## Example:
##   cp.dsplit (ones (1, 2, 2), 2)

function parts = dsplit (a, sections)
  parts = cp.split (with_rank ("dsplit", a, 3), sections, 2);
endfunction
