## [R, P, LCI, HCI] = corrcoef (X)
## [...] = corrcoef (X, Y, PARAMETER, VALUE, ...)
##
## Correlation coefficients of the columns of a gpuarray, with the arguments of
## Octave's corrcoef.  The host computes P from R.
##
## Example:
##   corrcoef (gpuarray ([1 2; 2 NaN; 4 3; 7 9]), "rows", "complete")

function [r, p, lci, hci] = corrcoef (varargin)
  [x, options, valid] = read_arguments (varargin{:});
  if (! valid || (nargout > 1 && iscomplex (x)) || (since_octave (9) && ! isfloat (x)))
    results = cell (1, 4);
    [results{1:max(nargout, 1)}] = __cpgpu_fallback__ ("corrcoef", varargin{:});
    [r, p, lci, hci] = results{:};
    return;
  endif

  if (strcmp (options.rows, "complete"))
    x = x(! any (isnan (x), 2), :);
  endif
  if (numel (x) < 2)
    r = p = lci = hci = gpuarray (NaN);
    return;
  elseif (isrow (x))
    x = x(:);
  endif
  if (! isfloat (x))
    x = double (x);
  endif

  if (strcmp (options.rows, "pairwise"))
    [r, counts] = of_pairs (x);
    diagonal = gpuarray (ones (1, columns (x)));
  else
    r = corr (x);
    counts = rows (x);
    diagonal = merge (any (isnan (x), 1), NaN, 1);
  endif
  r = mirrored (r, diagonal);
  if (since_octave (9))
    r = conj (r);
  endif
  if (nargout > 1)
    p = mirrored (gpuarray (significance (gather (r), rows (x) - 2)), diagonal);
    width = sqrt (2) * erfinv (1 - options.alpha) ./ sqrt (counts - 3);
    lci = tanh (atanh (r) - width);
    hci = tanh (atanh (r) + width);
  endif
endfunction

function [x, options, valid] = read_arguments (x, varargin)
  options = struct ("alpha", 0.05, "rows", "all");
  valid = (isnumeric (x) || islogical (x)) && ismatrix (x);
  if (nargin > 1 && isnumeric (varargin{1}))
    valid = (isnumeric (x) || islogical (x)) && numel (x) == numel (varargin{1});
    if (valid)
      x = [x(:), varargin{1}(:)];
    endif
    varargin(1) = [];
  endif
  valid = valid && mod (numel (varargin), 2) == 0;
  for k = 1:2:numel (varargin) * valid
    value = gather (varargin{k+1});
    if (strcmpi (varargin{k}, "alpha") && isnumeric (value) && isscalar (value)
        && value >= 0 && value <= 1)
      options.alpha = value;
    elseif (strcmpi (varargin{k}, "rows") && ischar (value)
            && any (strcmpi (value, {"all", "complete", "pairwise"})))
      options.rows = lower (value);
    else
      valid = false;
    endif
  endfor
  if (valid)
    x = gpuarray (x);
  endif
endfunction

## Pair (i, j) lies along the second and third dimensions, and has its own rows.
function [r, counts] = of_pairs (x)
  y = permute (x, [1 3 2]);
  used = ! (isnan (x) | isnan (y));
  counts = sum (used, 1);
  x = centered (repmat (x, [1, 1, columns(x)]), used, counts);
  y = centered (repmat (y, [1, columns(x), 1]), used, counts);
  r = dot (x, y, 1) ./ (sqrt (sumsq (x, 1)) .* sqrt (sumsq (y, 1)));
  r = shiftdim (merge (counts == 1, 1, double (r)), 1);
  counts = shiftdim (counts, 1);
endfunction

function x = centered (x, used, counts)
  zero = zeros (underlyingType (x));
  x = merge (used, x - sum (merge (used, x, zero), 1) ./ counts, zero);
endfunction

function a = mirrored (a, diagonal)
  a = double (triu (a, 1));
  a = a + a.' + diag (diagonal);
endfunction

## The two-sided probability of Student's t with FREEDOM degrees of freedom.
function p = significance (r, freedom)
  p = NaN (size (r));
  known = ! isnan (r) & freedom > 0;
  if (any (known(:)))
    p(known) = betainc (min (r(known) .^ 2, 1), 1/2, freedom / 2, "upper");
  endif
endfunction
