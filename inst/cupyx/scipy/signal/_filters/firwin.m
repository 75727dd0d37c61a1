## H = cupyx.scipy.signal.firwin (NUMTAPS, CUTOFF, ...)
##
## NUMTAPS taps of a filter of linear phase, by the window method. CUTOFF has the
## edges of its bands, between 0 and half of "fs", which is by default 2. The
## keywords are "width", "window", "pass_zero", "scale" and "fs". "window" is by
## default "hamming"; a transition's "width" chooses a Kaiser window instead.
## "pass_zero" is true, false, "lowpass", "highpass", "bandpass" or "bandstop".
##
## Example:
##   cupyx.scipy.signal.firwin (7, 0.3)

function H = firwin (NUMTAPS, CUTOFF, varargin)
  caller = "cupyx.scipy.signal.firwin";
  [width, window, passes_zero, scales, rate] = ...
    read_keywords (caller, varargin, "width", [], "window", "hamming", "pass_zero", true,
                   "scale", true, "fs", []);
  count = signal_real (caller, "NUMTAPS", NUMTAPS, 1);
  nyquist = 1;
  if (! is_none (rate))
    nyquist = signal_real (caller, '"fs"', rate) / 2;
  endif
  edges = double (gather (signal_weights (caller, "CUTOFF", CUTOFF))).' / nyquist;
  if (! (isreal (edges) && all (diff ([0, edges, 1]) > 0)))
    error ('%s: CUTOFF must rise strictly, between 0 and half of "fs"', caller);
  endif
  if (ischar (passes_zero))
    kind = one_of (caller, "pass_zero", passes_zero,
                   {"lowpass", "highpass", "bandstop", "bandpass"});
    if (isscalar (edges) != (kind <= 2))
      error ('%s: a "%s" filter needs %s', caller, passes_zero,
             merge (kind <= 2, "exactly one cutoff", "at least two cutoffs"));
    endif
    passes_zero = rem (kind, 2);
  endif
  edges = [zeros(1, signal_flag (caller, "pass_zero", passes_zero)), edges];
  if (rem (numel (edges), 2))
    if (rem (count, 2) == 0)
      error ("%s: a filter that passes the Nyquist frequency needs an odd NUMTAPS", caller);
    endif
    edges(end+1) = 1;
  endif
  if (! is_none (width))
    window = kaiser_beta (count, signal_real (caller, '"width"', width) / nyquist);
  endif
  h = windowed_sinc (caller, count, edges, window, signal_flag (caller, "scale", scales));
  H = __cpgpu_numpy__ (h, count, "float64");
endfunction

## Kaiser's empirical formulas.
function beta = kaiser_beta (count, width)
  decibels = 7.95 + 2.285 * pi * width * (count - 1);
  if (decibels > 50)
    beta = 0.1102 * (decibels - 8.7);
  else
    excess = max (decibels - 21, 0);
    beta = 0.5842 * excess ^ 0.4 + 0.07886 * excess;
  endif
endfunction
