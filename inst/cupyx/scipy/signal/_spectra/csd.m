## [F, PXY] = cupyx.scipy.signal.csd (X, Y, ...)
##
## Welch's estimate of the cross spectrum, the conjugate of X's times Y's. The
## shorter signal is padded with zeros, and their other axes broadcast. The keywords
## are those of cupyx.scipy.signal.welch. PXY is always complex.
##
## Example:
##   [f, p] = cupyx.scipy.signal.csd (sin (1:1000), cos (1:1000), "nperseg", 64);

function [F, PXY] = csd (X, Y, varargin)
  [F, PXY] = averaged_spectrum ("cupyx.scipy.signal.csd", {cp.asarray(X), cp.asarray(Y)}, varargin);
endfunction
