## Y = cupyx.scipy.ndimage.binary_erosion (X, structure, iterations, mask, output, border_value,
##       origin, brute_force, axes)
##
## Whether X is true under all of "structure", by default a cross.  This is done
## "iterations" times, or if that is below 1 until nothing changes.  Only
## elements of "mask" may change.  Past the edges lies "border_value". "origin"
## and "axes" are as for correlate.  The result is bool, and "output" and
## "brute_force" make no difference.
##
## Example:
##   cupyx.scipy.ndimage.binary_erosion (magic (6) > 10)

function Y = binary_erosion (varargin)
  Y = neighbourhood_filter ("ndimage.binary_erosion", varargin);
endfunction
