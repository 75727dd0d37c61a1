## Y = cupyx.scipy.ndimage.convolve (X, weights, output, mode, cval, origin, axes)
##
## Convolve X with "weights", and keep its shape.  The other arguments are as
## for correlate.
##
## Example:
##   cupyx.scipy.ndimage.convolve (magic (4), [1 0; 0 -1], "mode", "wrap")

function Y = convolve (varargin)
  Y = neighbourhood_filter ("ndimage.convolve", varargin);
endfunction
