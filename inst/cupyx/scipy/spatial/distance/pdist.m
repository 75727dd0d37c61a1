## D = cupyx.scipy.spatial.distance.pdist (X, "metric", "euclidean", ...)
##
## The distance from each row of X to each later one, along one axis.  The metrics
## and keywords are those of cdist.
##
## Example:
##   cupyx.scipy.spatial.distance.pdist ([0 0; 3 4; 6 8])

function D = pdist (X, varargin)
  name = "cupyx.scipy.spatial.distance.pdist";
  if (nargin < 1)
    error ("%s: takes at least 1 argument", name);
  endif
  D = scipy_distances (name, {X}, varargin);
  place = gpuarray (1:rows (D));
  D = D(place.' > place);
  D = cp.reshape (D(:), numel (D));
endfunction
