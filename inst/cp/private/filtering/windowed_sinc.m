## H = windowed_sinc (CALLER, COUNT, EDGES, WINDOW, SCALES)
##
## A column of COUNT taps that pass the bands between pairs of EDGES, which go from 0 to
## 1 at the Nyquist frequency.  With SCALES, the gain in the first band is exactly 1.

function h = windowed_sinc (caller, count, edges, window, scales)
  t = (0:count - 1).' - (count - 1) / 2;
  signs = (-1) .^ (1:numel (edges));
  h = sum (signs .* edges .* sinc (t .* edges), 2) ...
      .* gather (named_window (caller, window, count, false));
  if (scales)
    middle = merge (edges(1) == 0, 0, merge (edges(2) == 1, 1, (edges(1) + edges(2)) / 2));
    h /= sum (h .* cos (pi * middle * t));
  endif
endfunction
