## Q = quantile (X, P, DIM, METHOD)
##
## Quantiles of a gpuarray, with the arguments of Octave's quantile.  NaNs are
## left out.  P may be a gpuarray too.
##
## Example:
##   quantile (gpuarray (magic (4)), [0.25 0.75], 2)

function q = quantile (varargin)
  [x, p, dim, method] = with_defaults (varargin{:});
  if (nargin > 4 || ! (isnumeric (x) || islogical (x)) || isempty (x)
      || ! (isfloat (p) && isreal (p) && isvector (p))
      || ! (isscalar (dim) && isindex (dim))
      || ! (isnumeric (method) && isscalar (method) && any (method == 1:9)))
    q = __cpgpu_fallback__ ("quantile", varargin{:});
    return;
  endif

  x = gpuarray (x);
  if (! isfloat (x))
    x = double (x);
  endif
  order = 1:max (ndims (x), dim);
  order([1, dim]) = [dim, 1];
  x = permute (x, order);
  shape = [numel(p), size(x)(2:end)];
  q = of_sorted_columns (sort (x(:,:), 1), gpuarray (p(:)), method);
  q = ipermute (reshape (q, shape), order);
  if (isvector (q) && ! isscalar (p))
    q = reshape (q, merge (isrow (p), [1, numel(q)], [numel(q), 1]));
  endif
endfunction

function [x, p, dim, method] = with_defaults (x, p = [], dim, method = 5, varargin)
  if (isempty (p))
    p = 0:0.25:1;
  endif
  if (nargin < 3)
    dim = [find(size (x) > 1, 1), 1](1);
  endif
  dim = gather (dim);
  method = gather (method);
endfunction

## The methods are those of Hyndman and Fan, "Sample quantiles in statistical
## packages", 1996.
function q = of_sorted_columns (x, p, method)
  n = sum (! isnan (x), 1);
  starts = rows (x) * (0:columns (x) - 1);
  at = @(place) reshape (x(double (max (min (place, n), 1)) + starts), size (place));
  if (rows (x) == 1)
    q = at (p .* n);
  elseif (method == 1)
    q = at (ceil (p .* n));
  elseif (method == 2)
    q = (at (ceil (p .* n)) + at (floor (p .* n + 1))) / 2;
  elseif (method == 3)
    q = at (roundb (p .* n));
  else
    stretch = [0, 0, 1, -1, 1/3, 1/4](method - 3);
    shift = [0, 1/2, 0, 1, 1/3, 3/8](method - 3);
    place = p .* (n + stretch) + shift;
    below = max (min (floor (place), n - 1), 1);
    part = max (min (place - below, 1), 0);
    q = (1 - part) .* at (below) + part .* at (below + 1);
  endif
  precision = classUnderlying (x);
  inside = repmat (p >= 0 & p <= 1, 1, columns (x));
  beyond = repmat (Inf * ((p > 1) - (p < 0)), 1, columns (x));
  q = merge (inside, feval (precision, q), feval (precision, beyond));
endfunction
