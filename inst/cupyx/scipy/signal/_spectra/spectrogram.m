## [F, T, SXX] = cupyx.scipy.signal.spectrogram (X, ...)
##
## The spectrum of each segment of X, at the frequencies F and the times T. The
## keywords are "fs", "window", "nperseg", "noverlap", "nfft", "detrend",
## "return_onesided", "scaling", "axis" and "mode". "mode" is "psd", the default,
## "complex", "magnitude", "angle", or "phase" for the unwrapped angle. By default
## the window is {"tukey", 0.25}, and an eighth of it overlaps the next. For the
## others see cupyx.scipy.signal.welch.
##
## Example:
##   [f, t, S] = cupyx.scipy.signal.spectrogram (sin ((1:2000) .^ 2 / 4000), "nperseg", 128);

function [F, T, SXX] = spectrogram (X, varargin)
  caller = "cupyx.scipy.signal.spectrogram";
  [keywords{1:8}, axis, mode] = ...
    read_keywords (caller, varargin, "fs", 1, "window", "", "nperseg", [], "noverlap", [],
                   "nfft", [], "detrend", "constant", "return_onesided", true,
                   "scaling", "density", "axis", -1, "mode", "psd");
  one_of (caller, "mode", mode, {"psd", "complex", "magnitude", "angle", "phase"});
  if (isempty (keywords{2}))
    keywords{2} = {"tukey", 0.25};
  endif
  [F, T, SXX] = short_time_spectra (caller, X, axis, [keywords, {8}], mode, [], false);
endfunction
