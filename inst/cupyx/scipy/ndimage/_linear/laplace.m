## Y = cupyx.scipy.ndimage.laplace (X, output, mode, cval, axes)
##
## The sum of the second differences along "axes". The other arguments are as
## for correlate.
##
## Example:
##   cupyx.scipy.ndimage.laplace (magic (4))

function Y = laplace (varargin)
  Y = neighbourhood_filter ("ndimage.laplace", varargin);
endfunction
