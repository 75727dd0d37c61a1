## C = cupyx.scipy.signal.fftconvolve (IN1, IN2, ...)
##
## The convolution of two arrays by Fourier transforms. The keywords are "mode" and
## "axes". "mode" is "full", "same" or "valid". Only "axes" are convolved, by
## default all, and the others broadcast. An Inf or NaN spoils the whole result.
##
## Example:
##   cupyx.scipy.signal.fftconvolve ([1 2 3], [1 1])

function C = fftconvolve (IN1, IN2, varargin)
  C = __cpgpu__ ("signal.fftconvolve", IN1, IN2, varargin{:});
endfunction
