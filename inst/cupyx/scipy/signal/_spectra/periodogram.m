## [F, PXX] = cupyx.scipy.signal.periodogram (X, ...)
##
## The power spectrum of all of X as one segment, which is cut or padded to "nfft"
## points. The keywords are "fs", "window" (by default "boxcar"), "nfft", "detrend",
## "return_onesided", "scaling" and "axis": see cupyx.scipy.signal.welch.
##
## Example:
##   [f, p] = cupyx.scipy.signal.periodogram (sin (1:16), 100)

function [F, PXX] = periodogram (X, varargin)
  caller = "cupyx.scipy.signal.periodogram";
  [rate, window, points, trend, half, scaling, axis] = ...
    read_keywords (caller, varargin, "fs", 1, "window", "boxcar", "nfft", [],
                   "detrend", "constant", "return_onesided", true, "scaling", "density", "axis", -1);
  a = with_rank (caller, X, 1);
  axis = __cpgpu_axes__ (caller, signal_real (caller, '"axis"', axis), a.ndim);
  span = a.shape(axis + 1);
  if (! is_none (points) && signal_real (caller, '"nfft"', points, 1) < span && a.size > 0)
    span = whole_numbers (caller, '"nfft"', points);
    a = index_along (a, axis, cp.slice (0, span));
  endif
  if (is_none (window))
    window = "boxcar";
  endif
  [F, PXX] = averaged_spectrum (caller, {a}, {rate, window, span, 0, points, trend, half, ...
                                              scaling, axis});
endfunction
