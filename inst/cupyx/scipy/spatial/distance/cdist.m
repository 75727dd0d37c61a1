## D = cupyx.scipy.spatial.distance.cdist (XA, XB, "metric", "euclidean", ...)
##
## The distance from each row of XA to each row of XB, in float64.  The metrics
## are "euclidean", "sqeuclidean", "cityblock", "chebyshev", "minkowski" (with
## "p"), "seuclidean" (with the variances "V"), "mahalanobis" (with the inverse
## covariance "VI"), "cosine", "correlation", "hamming", "canberra", "braycurtis"
## and "jensenshannon".  "jaccard", "dice", "rogerstanimoto", "russellrao",
## "sokalsneath" and "yule" take what is not zero as true.  Most take weights "w".
##
## Example:
##   cupyx.scipy.spatial.distance.cdist ([0 0; 3 4], [0 0; 6 8], "cityblock")

function D = cdist (XA, XB, varargin)
  name = "cupyx.scipy.spatial.distance.cdist";
  if (nargin < 2)
    error ("%s: takes at least 2 arguments", name);
  endif
  D = scipy_distances (name, {XA, XB}, varargin);
  D = cp.reshape (D, size (D));
endfunction
