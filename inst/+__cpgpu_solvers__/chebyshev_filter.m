## A polynomial in the Hermitian operator APPLY whose K largest eigenvalues are the K
## that WHICH wants of the operator, or empty if that would not pay.  RITZ are the
## estimates so far, the most wanted first, and ERRORS their residuals.
##
## Where the wanted eigenvalues lie close to the rest, Lanczos's method takes many
## steps, and orthogonalising costs several times as much as the operator.  A step with
## this does the work of many.  It is Chebyshev's polynomial for the interval from the
## far end of the spectrum to estimate K + 1, which the wanted eigenvalues are known to
## lie beyond.  Its degree is odd, so what lies past the far end is not taken for them.

function filtered = chebyshev_filter (apply, ritz, errors, k, which)
  filtered = [];
  side = merge (strcmp (which, "lm"), sign (ritz(1)), merge (which(1) == "s", -1, 1));
  [far, last] = min (side * ritz);
  far -= errors(last);
  cut = side * ritz(k+1);
  if (strcmp (which, "be") || (strcmp (which, "lm") && far <= -0.9 * cut) || far >= cut)
    return;
  endif
  [middle, radius] = deal ((cut + far) / 2, (cut - far) / 2);
  ## The first eigenvalue may not grow so much that the last loses its digits beside it.
  degree = acosh (100) / acosh (max ((side * ritz(1) + errors(1) - middle) / radius, 1));
  if (degree >= 17)
    degree = 2 * floor ((min (degree, 31) - 1) / 2) + 1;
    filtered = @(x) recur (apply, x, 2 * side / radius, 2 * middle / radius, degree);
  endif
endfunction

function y = recur (apply, x, scale, shift, degree)
  y = (scale / 2) * apply (x) - (shift / 2) * x;
  for k = 2:degree
    next = scale * apply (y) - shift * y - x;
    x = y;
    y = next;
  endfor
endfunction
