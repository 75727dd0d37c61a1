## C = cupyx.scipy.signal.correlate2d (IN1, IN2, ...)
##
## The cross-correlation of two 2-d arrays, with the keywords of
## cupyx.scipy.signal.convolve2d.
##
## Example:
##   cupyx.scipy.signal.correlate2d (magic (3), [1 0; 0 -1], "valid")

function C = correlate2d (IN1, IN2, varargin)
  C = planar_convolution ("correlate2d", IN1, IN2, varargin);
endfunction
