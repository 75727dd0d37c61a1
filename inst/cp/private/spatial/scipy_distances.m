## D = scipy_distances (CALLER, SETS, GIVEN)
##
## The gpuarray of distances from the first to the last set of points in the cell
## SETS, under the keywords GIVEN of cdist or pdist.

function D = scipy_distances (caller, sets, given)
  [metric, p, w, V, VI] = read_keywords (caller, given, "metric", "euclidean", "p", [], "w", [],
                                         "V", [], "VI", []);
  for k = 1:numel (sets)
    X = cp.asarray (sets{k});
    if (X.ndim != 2 || ! isreal (X))
      error ("%s: points must be the rows of a real array with two axes", caller);
    endif
    sets{k} = gpuarray (cp.astype (X, "float64"));
  endfor
  n = columns (sets{1});
  if (columns (sets{end}) != n)
    error ("%s: XA and XB must have the same number of columns", caller);
  endif

  metric = own_name (caller, metric);
  takes = strcmp (metric, {"minkowski", "seuclidean", "mahalanobis", "jensenshannon"});
  unwanted = ! cellfun ("isempty", {p, V, VI, w}) & [! takes(1:3), any(takes(2:4))];
  if (any (unwanted))
    error ('%s: "%s" takes no "%s"', caller, metric, {"p", "V", "VI", "w"}{find(unwanted, 1)});
  endif
  if (! is_none (w))
    w = host_values (caller, "w", w, n);
    if (any (w < 0))
      error ('%s: "w" must not be negative', caller);
    endif
  endif
  switch (metric)
    case "minkowski"
      p = checked_power (caller, p);
    case "seuclidean"
      if (is_none (V))
        V = var (vertcat (sets{:}), 0, 1);
      else
        V = host_values (caller, "V", V, n);
      endif
      [metric, w] = deal ("euclidean", 1 ./ V);
    case "mahalanobis"
      [p, w] = factors (caller, sets, VI);
  endswitch
  [X, Y, measure] = __cpgpu_neighbours__.metric (sets{1}, sets{end}, metric, p, w);
  D = measure (X, Y);
endfunction

function name = own_name (caller, given)
  persistent spellings = cellfun (@(names) strsplit (names), {
    "euclidean euclid eu e", "sqeuclidean sqeuclid sqe", "cityblock cblock cb c", ...
    "chebyshev chebychev cheby cheb ch", "minkowski mi m pnorm", "seuclidean se s", ...
    "mahalanobis mahal mah", "cosine cos", "correlation co", "hamming hamm ha h matching", ...
    "jaccard jacc ja j", "jensenshannon js", "canberra", "braycurtis", "dice", "rogerstanimoto", ...
    "russellrao", "sokalsneath", "yule"}, "UniformOutput", false);
  for names = spellings
    if (ischar (given) && isrow (given) && any (strcmpi (given, names{1})))
      name = names{1}{1};
      return;
    endif
  endfor
  one_of (caller, "metric", [], cellfun (@(names) names{1}, spellings, "UniformOutput", false));
endfunction

function x = host_values (caller, keyword, x, shape)
  x = cp.asarray (x);
  if (! isreal (x) || ! (isequal (x.shape, shape) || (x.size == 1 && all (shape == 1))))
    error ('%s: "%s" must be real, with the shape %s', caller, keyword, mat2str (shape));
  endif
  x = double (gather (x));
endfunction

function p = checked_power (caller, p)
  if (is_none (p))
    p = 2;
  elseif (! (isnumeric (p) && isscalar (p) && isreal (p) && p > 0))
    error ('%s: "p" must be a positive number', caller);
  endif
  p = double (gather (p));
endfunction

## The inverse covariance as W * diag (w) * W', where an empty w stands for ones.
function [W, w] = factors (caller, sets, VI)
  [n, w] = deal (columns (sets{1}), []);
  if (is_none (VI))
    points = vertcat (sets{:});
    points -= sum (points, 1) / rows (points);
    [R, failed] = chol (gather (points.' * points) / (rows (points) - 1));
    if (failed || rows (points) <= n)
      error ('%s: the covariance of the points is singular; give "VI"', caller);
    endif
    [W, ~] = inv (R);
    return;
  endif
  VI = host_values (caller, "VI", VI, [n, n]);
  VI = (VI + VI.') / 2;
  if (! all (isfinite (VI(:))))
    error ('%s: "VI" must be finite', caller);
  endif
  [W, failed] = chol (VI, "lower");
  if (failed)
    [W, w] = eig (VI, "vector");
    w = w.';
  endif
endfunction
