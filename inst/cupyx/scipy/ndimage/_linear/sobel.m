## Y = cupyx.scipy.ndimage.sobel (X, axis, output, mode, cval)
##
## The central difference along "axis", by default the last, smoothed with [1 2
## 1] along the others.  The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.sobel (magic (4), 0)

function Y = sobel (varargin)
  Y = neighbourhood_filter ("ndimage.sobel", varargin);
endfunction
