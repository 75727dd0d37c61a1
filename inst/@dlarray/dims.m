## FORMAT = dims (X)
##
## Return the labels of the dlarray X, or "" if it has none.
##
## Example:
##   dims (dlarray (ones (2, 3), "BC"))
##
## See also: dlarray, @dlarray/finddim, @dlarray/stripdims.

function format = dims (x)
  format = x.labels;
endfunction
