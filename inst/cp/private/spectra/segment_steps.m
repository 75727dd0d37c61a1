## [STEP, POINTS] = segment_steps (CALLER, SPAN, NOVERLAP, NFFT, SHARE, USUAL)
##
## How far apart segments of SPAN points are, and how many points their transforms have.
## By default 1 / SHARE of each overlaps the next, and the points are USUAL.

function [step, points] = segment_steps (caller, span, overlap, points, share, usual)
  if (is_none (overlap))
    overlap = span / share;
  else
    overlap = signal_real (caller, '"noverlap"', overlap);
  endif
  step = span - fix (overlap);
  if (! (step >= 1 && step < flintmax ()))
    error ('%s: "noverlap" must be below "nperseg", which is %d', caller, span);
  elseif (is_none (points))
    points = usual;
  else
    points = fix (signal_real (caller, '"nfft"', points));
  endif
  if (! (points >= span && points < flintmax ()))
    error ('%s: "nfft" must be at least "nperseg", which is %d', caller, span);
  endif
endfunction
