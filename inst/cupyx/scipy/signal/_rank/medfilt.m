## Y = cupyx.scipy.signal.medfilt (X, kernel_size)
##
## The median of each window, with zeros past the edges.  "kernel_size" is odd,
## and by default 3 along each axis.
##
## Example:
##   cupyx.scipy.signal.medfilt ([2 80 6 3 5])

function Y = medfilt (varargin)
  Y = neighbourhood_filter ("signal.medfilt", varargin);
endfunction
