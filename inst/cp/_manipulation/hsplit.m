## PARTS = cp.hsplit (A, SECTIONS)
##
## cp.split along the second axis, or the only one.
##
## Example:
##   cp.hsplit ([1 2; 3 4], 2)

function parts = hsplit (a, sections)
  a = with_rank ("hsplit", a, 1);
  parts = cp.split (a, sections, min (a.ndim - 1, 1));
endfunction
