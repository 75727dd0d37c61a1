## C = cp.cov (M, "y", Y, "rowvar", true, "bias", false, "ddof", DDOF, "fweights", F,
##             "aweights", W, "dtype", DTYPE)
##
## The covariance of the variables in M and Y, which are their rows, or without
## "rowvar" their columns.  It divides by the number of observations less DDOF,
## which is 1, or with "bias" 0.  F says how often each observation occurs, and W
## how much it counts.
##
## Example:
##   cp.cov ([0 1 2; 2 1 0])

function c = cov (m, varargin)
  [y, by_rows, bias, ddof, counts, weights, dtype] = read_keywords ("cov", varargin, "y", [],
    "rowvar", true, "bias", false, "ddof", [], "fweights", [], "aweights", [], "dtype", "");
  if (is_none (ddof))
    ddof = ! bias;
  endif
  ddof = one_number ("cov", '"ddof"', ddof);
  m = with_rank ("cov", m, 0, 2);
  x = cp.atleast_2d (m);
  if (! by_rows && m.ndim == 2)
    x = x.T;
  endif
  if (x.shape(1) == 0)
    c = cp.zeros ([0 0]);
    return;
  elseif (! is_none (y))
    y = cp.atleast_2d (with_rank ("cov", y, 0, 2));
    if (! by_rows && y.shape(1) != 1)
      y = y.T;
    endif
    x = cp.concatenate ({x, y});
  endif
  x = cp.astype (x, merge (isempty (dtype), cp.result_type (x, "float64"), dtype));
  n = x.shape(2);
  if (is_none (counts) && is_none (weights))
    x = weighted = x - cp.mean (x, "axis", 1, "keepdims", true);
    freedom = max (n - ddof, 0);
  else
    weights = read_weights ("aweights", weights, n);
    w = read_weights ("fweights", counts, n) .* weights;
    total = cp.sum (w);
    if (total == 0)
      error ("cp.cov: the weights sum to zero");
    endif
    x = cp.astype (x - cp.sum (x .* w, "axis", 1, "keepdims", true) ./ total, x.dtype);
    weighted = x .* w;
    freedom = cp.maximum (total - ddof .* cp.sum (w .* weights) ./ total, 0);
  endif
  c = cp.squeeze ((x * weighted') .* (1 ./ freedom));
endfunction

function w = read_weights (name, w, n)
  if (is_none (w))
    w = cp.ones (n);
    return;
  endif
  w = cp.astype (w, "float64");
  if (! isequal (w.shape, n))
    error ('cp.cov: "%s" must be a vector with a weight for each of %d observations', name, n);
  elseif (cp.any (w < 0 | (name(1) == "f" & w != cp.rint (w))))
    error ('cp.cov: "%s" must be %s', name, merge (name(1) == "f", "counts", "at least 0"));
  endif
endfunction
