## [X, Y, MEASURE] = __cpgpu_neighbours__.metric (X, Y, NAME, PARAMETER, WEIGHTS)
##
## Prepare the rows of two real gpuarrays of one floating class, so that
## MEASURE (X, Y) gives their distances, also for some rows of Y alone.  NAME is
## one of the cases below.  PARAMETER is the power of "minkowski", or for
## "mahalanobis" a matrix by which the points are multiplied.  WEIGHTS is [], or a
## row with one for each column.

function [X, Y, measure] = metric (X, Y, name, parameter = [], w = [])
  if (strcmp (name, "minkowski") && any (parameter == [1, 2, Inf]))
    name = {"cityblock", "euclidean", "chebyshev"}{min(parameter, 3)};
  endif
  switch (name)
    case {"euclidean", "sqeuclidean"}
      measure = summing ("squares", w, 2, 1, name(1) == "e");
    case "cityblock"
      measure = summing ("powers", w);
    case "minkowski"
      powers = summing ("powers", w, parameter);
      measure = @(X, Y) powers (X, Y) .^ (1 / parameter);
    case "chebyshev"
      if (! isempty (w))
        [X, Y] = both (@(Z) kept (Z, w > 0), X, Y);
      endif
      measure = summing ("largest", []);
    case "mahalanobis"
      ## Points far from the origin would lose digits in the product.
      centre = sum (X, 1) / rows (X);
      centre = kept (centre, isfinite (centre));
      [X, Y] = both (@(Z) (Z - centre) * parameter, X, Y);
      measure = summing ("squares", w, 2, 1, true);
    case {"cosine", "correlation"}
      ## Between unit vectors, 1 - x' * y is half the squared distance, which does not cancel.
      [X, Y] = both (@(Z) unit_rows (Z, w, strcmp (name, "correlation")), X, Y);
      measure = summing ("squares", w, 2, 0.5);
    case "hamming"
      unequal = summing ("unequal", w);
      total = row_sums (ones (1, columns (X)), w);
      measure = @(X, Y) unequal (X, Y) ./ total;
    case "canberra"
      measure = summing ("canberra", w);
    case "braycurtis"
      gaps = summing ("powers", w);
      measure = @(X, Y) gaps (X, Y) ./ gaps (X, -Y);
    case "jensenshannon"
      [X, Y] = both (@(Z) Z ./ sum (Z, 2), X, Y);
      entropies = summing ("shannon", [], 1, 0.5);
      measure = @(X, Y) sqrt (not_negative (entropies (X, Y)));
    case "chisq"
      measure = summing ("chi-square", [], 1, 0.5);
    case "emd"
      [X, Y] = both (@(Z) cumsum (Z, 2), X, Y);
      measure = summing ("powers", []);
    case "nonzero jaccard"
      measure = @unequal_of_nonzero;
    otherwise
      [X, Y] = both (@(Z) cast (Z != 0, underlyingType (Z)), X, Y);
      measure = @(X, Y) of_sets (name, X, Y, w);
  endswitch
endfunction

function measure = summing (terms, w, power = 1, scale = 1, root = false)
  measure = @(X, Y) __cpgpu__ ("distances", X, Y, terms, w, power, scale, root);
endfunction

function [X, Y] = both (change, X, Y)
  X = change (X);
  Y = change (Y);
endfunction

## Zero in the columns that MASK leaves out.
function Z = kept (Z, mask)
  Z = merge (mask & true (size (Z), "gpuarray"), Z, cast (0, underlyingType (Z)));
endfunction

function D = not_negative (D)
  D = abs (kept (D, ! (D < 0)));
endfunction

function totals = row_sums (Z, w)
  if (! isempty (w))
    Z = Z .* w;
  endif
  totals = sum (Z, 2);
endfunction

function Z = unit_rows (Z, w, centred)
  if (centred)
    Z -= row_sums (Z, w) ./ row_sums (ones (1, columns (Z)), w);
  endif
  Z ./= sqrt (abs (row_sums (Z .^ 2, w)));
endfunction

## The share that differ, of the coordinates that are not zero in both.
function D = unequal_of_nonzero (X, Y)
  unequal = summing ("unequal", []);
  [P, Q] = both (@(Z) cast (Z != 0, underlyingType (Z)), X, Y);
  D = 2 * unequal (X, Y) ./ (sum (P, 2) + sum (Q, 2).' + unequal (P, Q));
endfunction

## The rows are of zeros and ones.
function D = of_sets (name, X, Y, w)
  total = row_sums (ones (1, columns (X)), w);
  unequal = summing ("unequal", w) (X, Y);
  [in_x, in_y] = deal (row_sums (X, w), row_sums (Y, w).');
  shared = (in_x + in_y - unequal) / 2;
  switch (name)
    case "jaccard"
      D = kept (unequal ./ (shared + unequal), unequal != 0);
    case "dice"
      D = unequal ./ (in_x + in_y);
    case "rogerstanimoto"
      D = 2 * unequal ./ (total + unequal);
    case "russellrao"
      D = (total - shared) ./ total;
    case "sokalsneath"
      D = 2 * unequal ./ (shared + 2 * unequal);
    case "yule"
      discord = (in_x - shared) .* (in_y - shared);
      D = kept (2 * discord ./ (shared .* (total - shared - unequal) + discord), discord != 0);
  endswitch
endfunction
