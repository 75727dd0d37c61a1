## C = cupyx.scipy.signal.convolve2d (IN1, IN2, ...)
##
## The convolution of two 2-d arrays. The keywords are "mode", "boundary" and
## "fillvalue". "mode" is "full", "same" or "valid". "boundary" says what surrounds
## IN1: "fill", the default, for "fillvalue", "wrap", or "symm" for its mirror
## image.
##
## Example:
##   cupyx.scipy.signal.convolve2d (magic (3), ones (2), "same", "symm")

function C = convolve2d (IN1, IN2, varargin)
  C = planar_convolution ("convolve2d", IN1, IN2, varargin);
endfunction
