## [F, PXX] = cupyx.scipy.signal.welch (X, ...)
##
## Welch's estimate of the power spectrum of X, at the frequencies F: the average
## of the periodograms of overlapping segments. The keywords, with their defaults:
##
##   "fs"               1           the rate of sampling
##   "window"           "hann"      an array, or as for cupyx.scipy.signal.get_window
##   "nperseg"          256         the points of a segment
##   "noverlap"         half        how many of them the next one shares
##   "nfft"             nperseg     the points of its transform
##   "detrend"          "constant"  or "linear", false, or a function that works along
##                                  the last axis
##   "return_onesided"  true        a complex signal always has two sides
##   "scaling"          "density"   or "spectrum"
##   "axis"             -1
##   "average"          "mean"      or "median"
##
## Example:
##   [f, p] = cupyx.scipy.signal.welch (sin (1:1000), "nperseg", 64);

function [F, PXX] = welch (X, varargin)
  [F, PXX] = averaged_spectrum ("cupyx.scipy.signal.welch", {cp.asarray(X)}, varargin);
endfunction
