## Y = extended (X, BEFORE, AFTER, MODE, VALUE)
##
## The 3-d gpuarray X, with so many more places at each end of its second
## dimension.  MODE is one of upfirdn's in SciPy.  VALUE is for "constant".

function y = extended (x, before, after, mode, value = 0)
  n = columns (x);
  y = [margin(x, -before:-1, mode, value), x, margin(x, n:n + after - 1, mode, value)];
endfunction

## The PLACES count from 0, and all lie on one side of X.
function y = margin (x, places, mode, value)
  n = columns (x);
  if (isempty (places))
    y = x(:, [], :);
    return;
  elseif (n == 1 && any (strcmp (mode, {"reflect", "antireflect", "smooth", "line"})))
    mode = "edge";
  endif
  near = merge (places(1) < 0, 0, n - 1);
  inward = merge (places(1) < 0, 1, -1);
  switch (mode)
    case "constant"
      y = repmat (gpuarray (value), rows (x), numel (places), size (x, 3));
    case "edge"
      y = repmat (x(:, near + 1, :), 1, numel (places));
    case "wrap"
      y = x(:, mod (places, n) + 1, :);
    case {"symmetric", "antisymmetric"}
      k = mod (places, 2 * n);
      y = x(:, min (k + 1, 2 * n - k), :);
      if (mode(1) == "a")
        y = y .* (1 - 2 * (k >= n));
      endif
    case {"reflect", "antireflect"}
      y = reflected (x, places, near, mode(1) == "a");
    case "smooth"
      edge = x(:, near + 1, :);
      y = edge + abs (places - near) .* (edge - x(:, near + 1 + inward, :));
    case "line"
      y = x(:, near + 1, :) + (places - near) .* ((x(:, n, :) - x(:, 1, :)) / (n - 1));
  endswitch
endfunction

function y = reflected (x, places, near, is_odd)
  n = columns (x);
  if (places(1) > -n && places(end) <= 2 * (n - 1))
    y = x(:, 2 * near + 1 - places(1):-1:2 * near + 1 - places(end), :);
    if (is_odd)
      y = 2 * x(:, near + 1, :) - y;
    endif
    return;
  endif
  period = 2 * (n - 1);
  k = mod (places, period);
  y = x(:, min (k, period - k) + 1, :);
  if (is_odd)
    ## Each period rises by twice the difference of the ends.
    [first, last] = deal (x(:, 1, :), x(:, n, :));
    y = y .* (1 - 2 * (k >= n)) + 2 * (k >= n) .* last ...
        + 2 * floor (places / period) .* (last - first);
  endif
endfunction
