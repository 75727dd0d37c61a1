## Y = cupyx.scipy.ndimage.rank_filter (X, rank, size, footprint, output, mode, cval, origin,
##       axes)
##
## The element of each window that has this "rank", from 0. A negative one
## counts from the top.  The window is a box of "size", or the true elements of
## "footprint". The other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.rank_filter (magic (5), -2, 3)

function Y = rank_filter (varargin)
  Y = neighbourhood_filter ("ndimage.rank_filter", varargin);
endfunction
