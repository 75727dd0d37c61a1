## Y = near_gaussian (NAME, X, AXES, SIGMA, ORDER, EDGES, CVAL, TRUNCATE, RADIUS, OUTPUT)
##
## Filter X along each of AXES in turn with a Gaussian or one of its derivatives.
## SIGMA, ORDER and RADIUS are as the user gave them.

function y = near_gaussian (name, y, axes, sigma, order, edges, cval, truncate, radius, output)
  count = numel (axes);
  if (is_none (sigma))
    error ('%s: "sigma" must be given', name);
  endif
  sigma = near_each (name, "sigma", sigma, count, false);
  order = near_each (name, "order", order, count);
  radii = fix (near_each (name, "truncate", truncate, 1, false) * sigma + 0.5);
  if (iscell (radius) && numel (radius) == count)
    for k = find (! cellfun (@is_none, radius(:).'))
      radii(k) = near_each (name, "radius", radius{k}, 1);
    endfor
  elseif (! is_none (radius))
    radii = near_each (name, "radius", radius, count);
  endif
  made = NaN (1, 3);
  for k = find (sigma > 1e-15)
    wanted = [sigma(k), order(k), radii(k)];
    if (any (wanted != made))
      if (order(k) < 0 || radii(k) < 0 || radii(k) >= 2^25)
        error ('%s: "order" must not be negative, and the radius must be from 0 to 2^25 - 1', name);
      endif
      made = wanted;
      weights = weights_of (sigma(k), order(k), radii(k));
    endif
    y = near_line (name, y, axes(k), weights, edges(k), cval, output);
  endfor
  if (isnan (made(1)))
    y = cp.astype (y, output);
  endif
endfunction

## A derivative is the Gaussian times a polynomial, whose coefficients rise here.
function weights = weights_of (sigma, order, radius)
  x = (radius:-1:-radius)';
  variance = sigma * sigma;
  weights = exp (-0.5 / variance * (x .* x));
  weights /= sum_as_numpy (weights);
  if (order > 0)
    polynomial = [1; zeros(order, 1)];
    for k = 1:order
      polynomial = [(1:order)' .* polynomial(2:end); 0] + [0; 1 / -variance * polynomial(1:end-1)];
    endfor
    weights .*= sum (x .^ (0:order) .* polynomial', 2);
  endif
endfunction

## Integers are truncated, so the last bit of a weight decides whether a level image keeps its level.
function total = sum_as_numpy (terms)
  count = numel (terms);
  if (count < 8)
    total = sum (terms);
  elseif (count <= 128)
    whole = count - mod (count, 8);
    lanes = sum (reshape (terms(1:whole), 8, []), 2);
    total = sum ([sum(sum (sum (reshape (lanes, 2, 2, 2), 1), 2), 3); terms(whole+1:end)]);
  else
    half = 8 * floor (count / 16);
    total = sum_as_numpy (terms(1:half)) + sum_as_numpy (terms(half+1:end));
  endif
endfunction
