## Y = stripdims (X)
##
## Return the dlarray X without its labels.
##
## Example:
##   stripdims (dlarray (ones (2, 3), "CB"))
##
## See also: dlarray, @dlarray/dims.

function x = stripdims (x)
  x.labels = "";
endfunction
