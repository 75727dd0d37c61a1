## Y = cupyx.scipy.ndimage.percentile_filter (X, percentile, size, footprint, output, mode, cval,
##       origin, axes)
##
## The element of each window at this "percentile". A negative one counts from
## 100. The window is a box of "size", or the true elements of "footprint". The
## other arguments are as for correlate.
##
## Example:
##   cupyx.scipy.ndimage.percentile_filter (magic (5), 25, 3)

function Y = percentile_filter (varargin)
  Y = neighbourhood_filter ("ndimage.percentile_filter", varargin);
endfunction
