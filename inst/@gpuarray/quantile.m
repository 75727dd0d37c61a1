## Q = quantile (X, P, DIM, METHOD)
##
## Quantiles of a gpuarray, with the arguments of Octave's quantile.  NaNs are
## left out.  P may be a gpuarray too.  From Octave 11, a whole number P above 1
## asks for that many evenly spaced quantiles, and DIM may be "all" or a vector.
##
## Example:
##   quantile (gpuarray (magic (4)), [0.25 0.75], 2)

function q = quantile (varargin)
  [x, p, dim, method] = with_defaults (varargin{:});
  valid = nargin <= 4;
  if (since_octave (11))
    [x, p, dim, valid] = in_older_terms (x, gather (p), dim, valid);
  endif
  if (! valid || ! (isnumeric (x) || islogical (x)) || isempty (x)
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
  if (dim == 1 && ismatrix (x))
    q = of_columns (x(:,:), p(:), method);  # a subscript lets X narrow, as Octave's permute does
  else
    order = 1:max (ndims (x), dim);
    order([1, dim]) = [dim, 1];
    x = permute (x, order);
    q = ipermute (reshape (of_columns (x(:,:), p(:), method), [numel(p), size(x)(2:end)]), order);
  endif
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
  if (isobject (dim) || isobject (method))
    [dim, method] = gather (dim, method);
  endif
endfunction

## Octave 11's arguments, as earlier versions would be asked for the same.  VALID becomes
## false for what it refuses, and for what they cannot express.
function [x, p, dim, valid] = in_older_terms (x, p, dim, valid)
  if (! (isnumeric (x) && isfloat (p) && isreal (p)))
    valid = false;
  elseif (isscalar (p) && p > 1 && isindex (p))
    p = (1:p) ./ (p + 1);
  elseif (any (p(:) < 0 | p(:) > 1))
    valid = false;
  endif
  if (strcmpi (dim, "all") && ischar (dim))
    [x, dim] = deal (x(:), 1);
  elseif (! isnumeric (dim) || ! isvector (dim) || ! isindex (dim))
    valid = false;
  elseif (isscalar (dim))
    ## Past the last dimension X is repeated as it is, whatever its class and P.
    valid = valid && (dim <= ndims (x) || (isfloat (x) && ! any (isnan (p(:)))));
  elseif (max (dim) <= ndims (x) && all (diff (sort (dim))) && any (size (x, dim) > 1))
    ## The dimensions become one, in the place of the first that is named.
    order = [dim(:)', setdiff(1:ndims (x), dim)];
    shape = [prod(size (x, dim)), ones(1, numel (dim) - 1), size(x)(order(numel (dim)+1:end))];
    x = reshape (permute (x, order), shape);
    if (numel (dim) == numel (order))
      dim = 1;
    else
      [x, dim] = deal (ipermute (x, order), dim(1));
    endif
  endif
endfunction

function [low, high] = from_sorted_columns (x, lower, higher)
  starts = rows (x) * (0:columns (x) - 1);
  low = reshape (x(double (lower) + starts), size (lower));
  high = reshape (x(double (higher) + starts), size (higher));
endfunction

function q = of_columns (x, p, method)
  rules = struct ("first", 1, "snap", [], "blend", "weighted");
  if (iscolumn (x) && isreal (x))
    elements = @(lower, higher) __cpgpu__ ("ranked", x, lower, higher);
  else
    x = sort (x, 1);
    elements = @(lower, higher) from_sorted_columns (x, lower, higher);
  endif
  if (rows (x) == 1)
    method = 1;
  endif
  all_inside = ! isobject (p) && all (p >= 0 & p <= 1);
  p = gpuarray (p);
  q = __cpgpu_statistics__.quantiles (elements, sum (! isnan (x), 1), p, method, rules);
  precision = classUnderlying (x);
  q = feval (precision, q);
  if (! all_inside)
    p = repmat (p, 1, columns (x));
    q = merge (p >= 0 & p <= 1, q, feval (precision, Inf * ((p > 1) - (p < 0))));
  endif
endfunction
