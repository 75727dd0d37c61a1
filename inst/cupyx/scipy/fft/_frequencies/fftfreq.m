## F = cupyx.scipy.fft.fftfreq (N, ...)
##
## The frequencies of cupyx.scipy.fft.fft for N samples that are "d" apart: by
## default 1. The negative ones come last.
##
## Example:
##   cupyx.scipy.fft.fftfreq (4, "d", 0.1)

function F = fftfreq (N, varargin)
  F = sample_frequencies ("cupyx.scipy.fft.fftfreq", N, varargin, false);
endfunction
