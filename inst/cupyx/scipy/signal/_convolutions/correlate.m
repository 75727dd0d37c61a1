## C = cupyx.scipy.signal.correlate (IN1, IN2, ...)
##
## The cross-correlation: cupyx.scipy.signal.convolve of IN1 with the conjugate of
## IN2 reversed along every axis. The keywords are "mode" and "method".
##
## Example:
##   cupyx.scipy.signal.correlate ([1 2 3], [0 1 0.5])

function C = correlate (IN1, IN2, varargin)
  C = general_convolution ("correlate", IN1, IN2, varargin);
endfunction
