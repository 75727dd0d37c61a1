## [F, T, ZXX] = cupyx.scipy.signal.stft (X, ...)
##
## The short-time Fourier transform of X, at the frequencies F and the times T. Its
## frequencies take the place of "axis", and its times are a new last axis. The
## keywords are "fs", "window", "nperseg", "noverlap", "nfft", "detrend",
## "return_onesided", "boundary", "padded", "axis" and "scaling". "boundary" extends
## the ends by half a segment: "zeros", the default, "even", "odd", "constant" or
## []. "scaling" is "spectrum" or "psd". For the others see
## cupyx.scipy.signal.welch.
##
## Example:
##   [f, t, Z] = cupyx.scipy.signal.stft (sin (1:64), "nperseg", 16);

function [F, T, ZXX] = stft (X, varargin)
  caller = "cupyx.scipy.signal.stft";
  [keywords{1:7}, boundary, padded, axis, scaling] = ...
    read_keywords (caller, varargin, "fs", 1, "window", "hann", "nperseg", 256, "noverlap", [],
                   "nfft", [], "detrend", "", "return_onesided", true, "boundary", "zeros",
                   "padded", true, "axis", -1, "scaling", "spectrum");
  scaling = {"spectrum", "density"}{one_of(caller, "scaling", scaling, {"spectrum", "psd"})};
  [F, T, ZXX] = short_time_spectra (caller, X, axis, [keywords, {scaling, 2}], "complex", boundary,
                                    signal_flag (caller, "padded", padded));
endfunction
