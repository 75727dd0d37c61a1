## [I, D] = knnsearch (X, Y, NAME, VALUE, ...)
##
## For each row of Y, the nearest rows of X and their distances, on the device,
## as in MATLAB.  Points that are equally near keep their order.
##
## "K"            How many neighbours to find.  The default is 1.
## "Distance"     A metric of pdist2.  The default is "euclidean".
## "P", "Scale", "Cov"  The parameter of "minkowski", "seuclidean", "mahalanobis".
## "IncludeTies"  If true, I and D are cells of host rows, which also have the
##                points that are as near as the last.
##
## The search is always exhaustive and sorted, whatever "NSMethod", "BucketSize",
## "CacheSize" and "SortIndices" say.
##
## Example:
##   [I, D] = knnsearch (gpuarray ([0 0; 3 4; 1 1]), [2 2], "K", 2)

function [I, D] = knnsearch (X, Y, varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "knnsearch: takes two matrices of points");
  endif
  options = __cpgpu_statistics__.options ("knnsearch", varargin, "K", 1, "Distance", "euclidean",
                                          "P", [], "Scale", [], "Cov", [], "IncludeTies", false,
                                          "NSMethod", {"exhaustive", "kdtree"}, "BucketSize", [],
                                          "CacheSize", [], "SortIndices", true);
  k = __cpgpu_statistics__.whole_number ("knnsearch", "K", options.K, 1);
  ties = options.IncludeTies;
  if (! (isscalar (ties) && (islogical (ties) || isnumeric (ties))))
    error ("knnsearch: IncludeTies must be true or false");
  endif
  [X, Y, measure] = __cpgpu_neighbours__.matlab_metric ("knnsearch", X, Y, options.Distance,
                                                        parameter_of (options));
  [D, I] = __cpgpu_neighbours__.nearest (X, Y, measure, k, false, gather (ties != 0));
  I = I.';
  D = D.';
endfunction

function parameter = parameter_of (options)
  parameter = [];
  for pair = {"P", "Scale", "Cov"; "minkowski", "seuclidean", "mahalanobis"}
    [name, metric] = pair{:};
    if (isempty (options.(name)))
      continue;
    elseif (! (ischar (options.Distance)
               && strncmpi (regexprep (options.Distance, "^fast", ""), metric, 2)))
      error ('knnsearch: %s is only for the distance "%s"', name, metric);
    endif
    parameter = options.(name);
  endfor
endfunction
