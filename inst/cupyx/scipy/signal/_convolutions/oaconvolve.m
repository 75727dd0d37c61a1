## C = cupyx.scipy.signal.oaconvolve (IN1, IN2, ...)
##
## cupyx.scipy.signal.fftconvolve, but in blocks, which is quicker if one array is
## much the larger. The keywords are "mode" and "axes".
##
## Example:
##   cupyx.scipy.signal.oaconvolve (1:8, [1 1], "valid")

function C = oaconvolve (IN1, IN2, varargin)
  C = __cpgpu__ ("signal.oaconvolve", IN1, IN2, varargin{:});
endfunction
