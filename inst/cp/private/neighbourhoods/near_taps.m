## TAPS = near_taps (CHOSEN, WINDOW)
##
## The places where the column CHOSEN is true, in the C order of a window of that
## size.  SciPy visits them so, which decides how a sum is rounded.

function taps = near_taps (chosen, window)
  taps = permute (reshape (1:numel (chosen), [window, 1, 1]), max (numel (window), 2):-1:1)(:);
  taps = taps(chosen(taps));
endfunction
