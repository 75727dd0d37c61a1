## Y = cupyx.scipy.ndimage.binary_fill_holes (X, structure, output, origin, axes)
##
## Make true whatever cannot be reached from outside X through its false
## elements.  The arguments are as for binary_erosion.
##
## Example:
##   cupyx.scipy.ndimage.binary_fill_holes ([1 1 1; 1 0 1; 1 1 1])

function Y = binary_fill_holes (varargin)
  Y = neighbourhood_filter ("ndimage.binary_fill_holes", varargin);
endfunction
