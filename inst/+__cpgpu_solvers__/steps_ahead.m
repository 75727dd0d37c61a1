## How many steps to start before the host looks at any, given the HISTORY of the
## residual, its GOAL, and the BYTES that a step keeps until then.  Steps past the
## end are thrown away, so this guesses where that is, and no result depends on it.

function count = steps_ahead (system, history, goal, bytes)
  count = 1;
  if (system.calls_functions)
    return;
  endif
  taken = rows (history) - 1;
  span = min (taken, 8);
  count = min ([32, 2 * taken + 2, max(floor (2^28 / bytes), 1)]);
  rate = max (log (history(end,:) ./ history(end-span,:))) / span;
  if (rate < 0)
    count = min (count, max (floor (max (log (max (goal, 0) ./ history(end,:))) / rate), 1));
  endif
endfunction
