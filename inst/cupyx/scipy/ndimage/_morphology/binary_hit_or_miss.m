## Y = cupyx.scipy.ndimage.binary_hit_or_miss (X, structure1, structure2, output, origin1,
##       origin2, axes)
##
## Whether X is true under all of "structure1" and false under all of
## "structure2". By default the first is a cross, and the second is the rest of
## the first's window.
##
## Example:
##   cupyx.scipy.ndimage.binary_hit_or_miss (magic (6) > 18, [1 0; 0 1])

function Y = binary_hit_or_miss (varargin)
  Y = neighbourhood_filter ("ndimage.binary_hit_or_miss", varargin);
endfunction
