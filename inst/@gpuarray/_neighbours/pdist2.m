## D = pdist2 (X, Y, METRIC, PARAMETER)
## [D, I] = pdist2 (X, Y, METRIC, PARAMETER, "Smallest", K)
##
## The distance from each row of X to each row of Y, on the device.  METRIC is
## one of the statistics package's: "euclidean", "sqeuclidean", "L1", "cosine",
## "emd" or "chisq".  Or it is one of MATLAB's: "squaredeuclidean", "cityblock",
## "chebychev", "correlation", "spearman", "hamming", "jaccard", a function, or
## with an optional PARAMETER "minkowski", "seuclidean" or "mahalanobis".
##
## With "Smallest" or "Largest", each column has only those K distances, in
## order, and I has their rows of X.
##
## Example:
##   pdist2 (gpuarray ([0 0; 3 4]), [0 0; 6 8; 3 0])

function [D, I] = pdist2 (X, Y, metric = "euclidean", varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "pdist2: takes two matrices of points");
  endif
  packaged = {"euclidean", "sqeuclidean", "l1", "cosine", "emd", "chisq"};
  is_packages = nargin <= 3 && ischar (metric) && any (strcmpi (metric, packaged));
  if (is_packages && ! (is_ordinary (X, Y) && all_finite (X, Y)) && exist ("pdist2", "file") == 2)
    D = builtin ("pdist2", X, Y, metric);
    return;
  endif

  parameter = [];
  if (nargin > 3 && ! ischar (varargin{1}))
    parameter = varargin{1};
    varargin(1) = [];
  endif
  [X, Y, measure] = __cpgpu_neighbours__.matlab_metric ("pdist2", X, Y, metric, parameter);
  if (! isempty (varargin))
    options = __cpgpu_statistics__.options ("pdist2", varargin, "Smallest", [], "Largest", [],
                                            "CacheSize", []);
    k = {options.Smallest, options.Largest};
    given = ! cellfun ("isempty", k);
    if (all (given))
      error ('pdist2: give only one of "Smallest" and "Largest"');
    elseif (any (given))
      k = __cpgpu_statistics__.whole_number ("pdist2", "K", k{given}, 1);
      [D, I] = __cpgpu_neighbours__.nearest (X, Y, measure, k, given(2));
      return;
    endif
  endif
  if (nargout > 1)
    error ('pdist2: the indices need "Smallest" or "Largest"');
  endif
  D = measure (X, Y);
  if (is_packages)
    D = as_packaged (D, lower (metric));
  endif
endfunction

function D = as_packaged (D, metric)
  ## These can be NaN or negative for finite points, which the package turns into 0.
  if (metric(1) == "c")
    D = max (0, D);
  endif
  ## It writes these into doubles, which some versions of Octave then keep.
  if (isaUnderlying (D, "single") && any (strcmp (metric, {"l1", "emd", "chisq"})) && ! isempty (D))
    model = zeros (min (size (D), 2));
    model(:,1) = ones (rows (model), 1, "single");
    D = cast (D, class (model));
  endif
endfunction

function yes = is_ordinary (X, Y)
  yes = (isfloat (X) && isfloat (Y) && isreal (X) && isreal (Y) && ! (issparse (X) || issparse (Y))
         && ismatrix (X) && ismatrix (Y) && columns (X) == columns (Y)
         && ! (isempty (X) || isempty (Y)));
endfunction

## What the package makes of Inf and NaN follows from its order of operations.  Waits.
function yes = all_finite (X, Y)
  yes = gather (all (isfinite (X(:))) & all (isfinite (Y(:))));
endfunction
