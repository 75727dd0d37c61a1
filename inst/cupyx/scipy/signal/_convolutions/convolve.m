## C = cupyx.scipy.signal.convolve (IN1, IN2, ...)
##
## The convolution of two arrays with equally many axes. The keywords are "mode"
## and "method". "mode" is "full", the default, "same" for the middle with the
## shape of IN1, or "valid". The "method"s "auto" and "direct" are as accurate as
## sums, and use transforms where that holds; "fft" is
## cupyx.scipy.signal.fftconvolve, in the dtype of the arrays.
##
## Example:
##   cupyx.scipy.signal.convolve ([1 2 3], [1 1], "same")

function C = convolve (IN1, IN2, varargin)
  C = general_convolution ("convolve", IN1, IN2, varargin);
endfunction
