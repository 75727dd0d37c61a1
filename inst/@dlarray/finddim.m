## DIMENSIONS = finddim (X, LABEL)
##
## Return the dimensions of the dlarray X that have the label.
##
## Example:
##   finddim (dlarray (ones (2, 3, 4), "SSC"), "S")
##
## See also: dlarray, @dlarray/dims.

function dimensions = finddim (x, label)
  if (nargin != 2 || ! (ischar (label) && isscalar (label) && any (label == "SCBTU")))
    error ("finddim: the label must be one of S, C, B, T and U");
  endif
  dimensions = reshape (find (x.labels == label), 1, []);
endfunction
