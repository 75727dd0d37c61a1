## N = pagenorm (X)
## N = pagenorm (X, P)
##
## The norm of each page of X: N(1,1,k) = norm (X(:,:,k), P).
##
## X is a floating-point array, on the host or the device.  P is 2, which is the
## default, 1, Inf or "fro".
##
## Example:
##
##   n = pagenorm (gpuarray (rand (3, 3, 1000)), "fro");   # 1x1x1000
##
## See also: norm, vecnorm, pagesvd.

function n = pagenorm (x, p = 2)
  if (nargin < 1)
    error ("Octave:invalid-fun-call", "pagenorm: takes one argument or two");
  elseif (! isfloat (x) || issparse (x))
    error ("pagenorm: X must be a full floating-point array");
  endif
  p = page_norm_order (p);
  if (isempty (p))
    error ('pagenorm: P must be 1, 2, Inf or "fro"');
  endif

  pages = [1, 1, size(x)(3:end)];
  if (isempty (x))
    n = reshape (sum (sum (abs (x), 1), 2), pages);
  elseif (ischar (p) || rows (x) == 1 || columns (x) == 1)
    n = reshape (norm (reshape (x, [], prod (pages)), merge (ischar (p), 2, p), "columns"), pages);
  elseif (p != 2)
    n = largest_sum (sum (abs (x), 1 + isinf (p)), 2 - isinf (p));
  elseif (isgpuarray (x))
    [finite, precision] = deal (isfinite (x), underlyingType (x));
    n = max (pagesvd (merge (finite, x, cast (0, precision))), [], 1);
    n = merge (all (all (finite, 1), 2), n, NaN (precision));
  else
    n = each_page ("pagenorm", @norm, x);
  endif
endfunction

## Whether a NaN counts in any sum but the first depends on the version of Octave.
function n = largest_sum (sums, dim)
  persistent any_counts = isnan (norm ([1, NaN; 1, 1], 1));
  counted = sums;
  if (! any_counts)
    counted = sums(1, 1, :);
  endif
  n = max (sums, [], dim);
  n = merge (reshape (any (isnan (counted), dim), size (n)), NaN (underlyingType (n)), n);
endfunction
