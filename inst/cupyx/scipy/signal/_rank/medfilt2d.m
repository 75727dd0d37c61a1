## Y = cupyx.scipy.signal.medfilt2d (X, kernel_size)
##
## medfilt of a 2-d array.
##
## Example:
##   cupyx.scipy.signal.medfilt2d (magic (5), [3 1])

function Y = medfilt2d (varargin)
  Y = neighbourhood_filter ("signal.medfilt2d", varargin);
endfunction
