## [Y, EDGES] = discretize (X, EDGES, VALUES, "IncludedEdge", SIDE)
## [Y, EDGES] = discretize (X, N, ...)
##
## The bin of each element of a gpuarray, or NaN if it is in none, as in MATLAB.
## A bin has its "left" edge, or its "right" one, and both outer edges are inside.
## N asks for so many even bins.  With VALUES, Y has the value of each bin in
## place of its number; outside, that is 0 for a class that has no NaN.
##
## Example:
##   discretize (gpuarray ([1 2 5 9]), [0 2 4 8])

function [y, edges] = discretize (x, edges, varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "discretize: takes an array X, and edges or a number of bins");
  elseif (! ((isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x)))
    error ("discretize: X must be a real, full array");
  endif
  x = gpuarray (x);
  if (isscalar (edges))
    count = __cpgpu_statistics__.whole_number ("discretize", "N", edges, 1);
    [low, high] = __cpgpu_bins__.survey (merge (isfloat (x), x, double (x))(:), @isfinite);
    edges = __cpgpu_bins__.round_edges (low, high, (high - low) / count, count);
  else
    edges = __cpgpu_bins__.checked_edges ("discretize", edges);
  endif
  has_values = nargin > 2 && ! ischar (varargin{1});
  options = __cpgpu_statistics__.options ("discretize", varargin(1 + has_values:end),
                                          "IncludedEdge", {"left", "right"});
  y = __cpgpu_bins__.bin_of_each (x, edges, options.IncludedEdge(1) == "r");
  if (has_values)
    y = values_of (y, varargin{1}, numel (edges) - 1);
  else
    y = merge (y == 0, NaN, y);
  endif
  if (nargout > 1)
    edges = gpuarray (edges);
  endif
endfunction

function y = values_of (bin, values, count)
  if (! (isvector (values) && numel (values) == count))
    error ("discretize: VALUES must be a vector with an element for each bin");
  elseif (isnumeric (values) || islogical (values))
    outside = cast (merge (isfloat (values), NaN, 0), underlyingType (values));
    y = gpuarray ([outside; full(values(:))])(bin(:) + 1);
  elseif (all (bin(:)))
    y = values(gather (bin));
  else
    error ("discretize: VALUES must be numeric if some element of X is in no bin");
  endif
  y = reshape (y, size (bin));
endfunction
