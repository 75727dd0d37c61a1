## [X, Y, MEASURE] = __cpgpu_neighbours__.matlab_metric (CALLER, X, Y, NAME, PARAMETER)
##
## As __cpgpu_neighbours__.metric, for the arguments that a user gave to pdist2 or
## knnsearch.  PARAMETER is [] for its default, which is taken from X.

function [X, Y, measure] = matlab_metric (caller, X, Y, name, parameter)
  if (! (is_points (X) && is_points (Y)))
    error ("%s: X and Y must be real, full matrices", caller);
  elseif (columns (X) != columns (Y))
    error ("%s: X and Y must have equal number of columns", caller);
  endif
  type = merge (isaUnderlying (X, "single") || isaUnderlying (Y, "single"), "single", "double");
  X = cast (gpuarray (X), type);
  Y = cast (gpuarray (Y), type);
  if (is_function_handle (name))
    measure = @(X, Y) by_function (caller, name, X, Y);
    return;
  endif

  name = own_name (caller, name);
  w = [];
  switch (name)
    case "minkowski"
      parameter = checked_power (caller, parameter);
    case "seuclidean"
      [name, w] = deal ("euclidean", 1 ./ variances (caller, X, parameter));
    case "mahalanobis"
      parameter = whitening (caller, X, parameter);
    otherwise
      if (! isempty (parameter))
        error ("%s: the distance %s takes no parameter", caller, name);
      elseif (strcmp (name, "spearman"))
        [name, X, Y] = deal ("correlation", row_ranks (X), row_ranks (Y));
      endif
  endswitch
  hides_nan = (any (strcmp (name, {"chebyshev", "hamming", "nonzero jaccard"}))
               || (strcmp (name, "minkowski") && parameter == Inf));
  [X, Y, measure] = __cpgpu_neighbours__.metric (X, Y, name, parameter, w);
  if (hides_nan)
    measure = @(X, Y) measure (X, Y) + nan_of_rows (X) + nan_of_rows (Y).';
  endif
endfunction

function yes = is_points (X)
  yes = (isnumeric (X) || islogical (X)) && isreal (X) && ! issparse (X) && ndims (X) == 2;
endfunction

## MATLAB's names may be cut short, and the statistics package's may not.
function name = own_name (caller, given)
  persistent names = {
    "euclidean", "euclidean"; "squaredeuclidean", "sqeuclidean"; "seuclidean", "seuclidean";
    "fasteuclidean", "euclidean"; "fastsquaredeuclidean", "sqeuclidean";
    "fastseuclidean", "seuclidean"; "mahalanobis", "mahalanobis"; "cityblock", "cityblock";
    "minkowski", "minkowski"; "chebychev", "chebyshev"; "cosine", "cosine";
    "correlation", "correlation"; "hamming", "hamming"; "jaccard", "nonzero jaccard";
    "spearman", "spearman"};
  persistent others = {"sqeuclidean", "sqeuclidean"; "l1", "cityblock"; "manhattan", "cityblock";
                       "emd", "emd"; "chisq", "chisq"};
  if (! (ischar (given) && isrow (given)))
    error ("%s: a distance is a name or a function handle", caller);
  endif
  name = [others(strcmpi (given, others(:,1)),2); names(strncmpi (given, names(:,1), numel (given)),2)];
  if (numel (name) != 1)
    error ("%s: unknown distance METRIC %s", caller, given);
  endif
  name = name{1};
endfunction

function p = checked_power (caller, p)
  if (isempty (p))
    p = 2;
  elseif (! (isnumeric (p) && isscalar (p) && isreal (p) && p > 0))
    error ("%s: the exponent of the Minkowski distance must be a positive number", caller);
  endif
  p = double (gather (p));
endfunction

function v = variances (caller, X, scale)
  if (isempty (scale))
    known = ! isnan (X);
    zero = cast (0, underlyingType (X));
    count = sum (known, 1);
    deviations = merge (known, X - sum (merge (known, X, zero), 1) ./ count, zero);
    v = sumsq (deviations, 1) ./ (count - 1);
  elseif (isnumeric (scale) && isreal (scale) && isvector (scale) && numel (scale) == columns (X)
          && ! any (scale < 0))
    v = double (scale(:).') .^ 2;
  else
    error ("%s: the scale must have an element for each column of X, and none negative", caller);
  endif
endfunction

function W = whitening (caller, X, C)
  if (isempty (C))
    X = double (X(! any (isnan (X), 2),:));
    X -= sum (X, 1) / rows (X);
    C = X.' * X / (rows (X) - 1);
  endif
  C = gather (C);
  failed = ! (isfloat (C) && isreal (C) && isequal (size (C), columns (X) * [1, 1])
              && all (isfinite (C(:))) && issymmetric (C, sqrt (eps (class (C)))));
  if (! failed)
    [R, failed] = chol (double (full (C)));
  endif
  if (failed)
    error ("%s: the covariance must be a positive definite matrix, with a row for each column of X",
           caller);
  endif
  [W, ~] = inv (R);
endfunction

## Equal elements share the mean of their ranks.
function R = row_ranks (Z)
  [m, n] = size (Z);
  [sorted, order] = sort (Z, 2);
  place = gpuarray (1:n);
  changes = sorted(:,2:end) != sorted(:,1:end-1);
  edge = true (m, n > 0, "gpuarray");
  first = cummax ([edge, changes] .* place, 2);
  last = n + 1 - cummax ([changes, edge] .* (n + 1 - place), 2, "reverse");
  R = Z;
  R(gpuarray (1:m).' + m * (order - 1)) = (first + last) / 2 + nan_of_rows (Z);
endfunction

## A column, which is NaN for the rows that have one, and otherwise 0.
function v = nan_of_rows (Z)
  v = cast (merge (any (isnan (Z), 2), NaN, 0), underlyingType (Z));
endfunction

## The user's function takes one point, and a matrix of others.
function D = by_function (caller, f, X, Y)
  D = zeros (rows (X), rows (Y), "like", X);
  for k = 1:rows (Y)
    d = f (Y(k,:), X);
    if (numel (d) != rows (X))
      error ("%s: a distance function must give a distance for each row of its second argument",
             caller);
    endif
    D(:,k) = d;
  endfor
endfunction
