## Q = __cpgpu_statistics__.quantiles (ELEMENTS, N, P, METHOD, RULES)
##
## The quantiles P of lanes of N sorted values, under either set of rules.
## [LOW, HIGH] = ELEMENTS (J, K) gives the values at the places J and K, and is
## called once.  METHOD is 1 to 9, as in Hyndman and Fan, "Sample quantiles in
## statistical packages", 1996.  RULES has:
##   first   the place of the first value: 0 or 1
##   snap    a function that moves a place which lies between two, or []
##   blend   what is made of two neighbours: Octave's "weighted" sum, NumPy's
##           "lerp", or just the "lower"
##   dtype   that of a lerp

function q = quantiles (elements, n, p, method, rules)
  first = rules.first;
  is_weighted = strcmp (rules.blend, "weighted");
  if (method <= 3)
    if (method == 3)
      rank = roundb (p .* n);
    else
      rank = ceil (p .* n);
    endif
    below = max (min (rank, n), 1) + (first - 1);
    if (method != 2)
      [q, ~] = elements (below, below);
      return;
    endif
    [q, high] = elements (below, max (min (floor (p .* n + 1), n), 1) + (first - 1));
    if (is_weighted)
      q = (q + high) / 2;
    else
      q = lerp (q, high, 0.5, rules.dtype);
    endif
    return;
  endif

  stretch = [0, 0, 1, -1, 1/3, 1/4](method - 3);
  shift = [0, 1/2, 0, 1, 1/3, 3/8](method - 3) + (first - 1);
  place = p .* (n + stretch) + shift;
  if (! isempty (rules.snap))
    place = rules.snap (place);
  endif
  below = max (min (floor (place), n - 1), first);
  [q, high] = elements (below, max (min (below + 1, n + (first - 1)), first));
  if (strcmp (rules.blend, "lower"))
    return;
  endif
  part = max (min (place - below, 1), 0);
  if (is_weighted)
    q = (1 - part) .* q + part .* high;
  else
    q = lerp (q, high, part, rules.dtype);
  endif
endfunction

function y = lerp (low, high, part, dtype)
  weight = __cpgpu_numpy__ (part, [numel(part), 1], dtype);
  if (! isfloat (low))
    low = cp.astype (low, dtype);
    high = cp.astype (high, dtype);
  endif
  gap = high - low;
  y = cp.where (weight >= 0.5, high - gap .* (1 - weight), low + gap .* weight);
endfunction
