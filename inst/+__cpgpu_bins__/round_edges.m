## EDGES = __cpgpu_bins__.round_edges (LOW, HIGH, WIDTH, COUNT)
##
## Evenly spaced edges at round numbers, that cover LOW to HIGH as MATLAB's do.
## The bins are about WIDTH wide.  Unless COUNT is [], there are so many.  LOW is
## [] if there are no data.

function edges = round_edges (low, high, width, count = [])
  if (isempty (low))
    edges = cast (0:max ([count, 1]), class (low));
    return;
  endif
  [grain, most] = deal (eps (max (abs ([low, high]))), realmax (class (low)));
  if (! (high - low > max (sqrt (grain), realmin (class (low)))))
    ## As good as constant: a unit or so about the value, between halves.
    count = max ([count, 1]);
    margin = max (1, ceil (count * grain)) / 4;
    first = floor (2 * (low - margin)) / 2;
    last = ceil (2 * (high + margin)) / 2;
    width = (last - first) / count;
  else
    width = max (width, grain);
    decade = 10 ^ floor (log10 (width));
    if (isempty (count))
      width = decade * [1, 2, 3, 5, 10](1 + nnz (width / decade >= [1.5, 2.5, 4, 7.5]));
    else
      width = decade * floor (width / decade);
    endif
    first = max (min (width * floor (low / width), low), -most);
    if (isempty (count))
      count = max (1, ceil ((high - first) / width));
    elseif (count > 1)
      ## The roundest width with which the largest value is in the last bin.
      bounds = (high - first) ./ [count, count - 1];
      decade = 10 ^ floor (log10 (diff (bounds)));
      width = decade * ceil (bounds(1) / decade);
    endif
    last = min (max (first + count * width, high), most);
  endif
  if (isfinite (width) && isfinite (count))
    edges = [first, first + (1:double (count) - 1) * width, last];
  else
    ## The span itself is too large for the class.
    share = linspace (0, 1, 1 + max ([1, double(count(isfinite (count)))]));
    edges = (1 - share) * low + share * high;
  endif
endfunction
