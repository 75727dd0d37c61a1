## [EDGES, CVAL] = near_edges (NAME, MODE, CVAL, COUNT)
##
## The core's number for MODE, which is 0 for "constant".  With COUNT there are so
## many, and MODE may be a cell with one for each.

function [edges, cval] = near_edges (name, mode, cval, count)
  persistent modes = {"constant", "nearest", "wrap", "reflect", "mirror", ...
                      "grid-constant", "grid-wrap", "grid-mirror"};
  persistent numbers = [0:4, 0, 2, 3];
  if (! iscell (mode))
    edges = numbers(one_of (name, "mode", mode, modes));
    if (nargin > 3)
      edges = edges(ones (1, count));
    endif
  elseif (nargin < 4)
    error ('%s: "mode" must be one mode, since this filter is not separable', name);
  elseif (numel (mode) != count)
    error ('%s: "mode" must be one mode, or one for each axis', name);
  else
    edges = numbers(cellfun (@(each) one_of (name, "mode", each, modes), mode(:).'));
  endif
  if (! (isscalar (cval) && (isnumeric (cval) || islogical (cval))))
    error ('%s: "cval" must be one number', name);
  endif
  cval = double (gather (cval));
endfunction
