## PARTS = cp.vsplit (A, SECTIONS)
##
## cp.split along the first of at least two axes.
##
## Example:
##   cp.vsplit ([1 2; 3 4], 2)

function parts = vsplit (a, sections)
  parts = cp.split (with_rank ("vsplit", a, 2), sections, 0);
endfunction
