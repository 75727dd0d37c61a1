## F = cupyx.scipy.fft.rfftfreq (N, ...)
##
## The frequencies of cupyx.scipy.fft.rfft for N samples that are "d" apart: by
## default 1.
##
## Example:
##   cupyx.scipy.fft.rfftfreq (4, "d", 0.1)

function F = rfftfreq (N, varargin)
  F = sample_frequencies ("cupyx.scipy.fft.rfftfreq", N, varargin, true);
endfunction
