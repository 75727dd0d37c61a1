## P = cp.polyfit (X, Y, DEGREE, "rcond", RCOND, "w", W)
## [P, RESIDUALS, RANK, S, RCOND] = cp.polyfit (..., "full", true)
## [P, C] = cp.polyfit (..., "cov", true)
##
## The polynomial, highest coefficient first, that fits Y at X in least squares, or
## one for each column of Y.  W multiplies the residuals.  "full" adds what
## cp.linalg.lstsq gives.  "cov" adds the covariance of P, scaled by the residuals
## unless it is "unscaled".
##
## Example:
##   cp.polyfit ([0 1 2 3], [1 3 5 7.5], 1)

function [p, varargout] = polyfit (x, y, degree, varargin)
  [rcond, is_full, w, covariance] = read_keywords ("polyfit", varargin, "rcond", [], "full", false,
                                                   "w", [], "cov", false);
  count = one_number ("polyfit", "the degree", degree, 0) + 1;
  floating = @(a, most) cp.astype (with_rank ("polyfit", a, 1, most),
                                   cp.result_type (cp.asarray (a), 0.5));
  [x, y] = deal (floating (x, 1), floating (y, 2));
  if (x.size == 0 || y.shape(1) != x.size)
    error ("cp.polyfit: X must not be empty, and Y must have its length");
  elseif (is_none (rcond))
    rcond = x.size * cp.finfo (x).eps;
  endif
  powers = cp.vander (x, count);
  if (! is_none (w))
    w = floating (w, 1);
    if (w.size != x.size)
      error ("cp.polyfit: there must be one weight for each point");
    endif
    powers = powers .* w(":, None");
    y = cp.astype (y .* along_axis (w, 0, y.ndim), y.dtype);
  endif
  scale = cp.sqrt (cp.sum (powers .* powers, 0));
  powers = powers ./ scale;
  [p, residuals, rank, s] = cp.linalg.lstsq (powers, y, rcond);
  p = p ./ along_axis (scale, 0, y.ndim);
  if (is_full)
    varargout = {residuals, rank, s, rcond};
    return;
  elseif (rank != count)
    warning ("cpgpu:polyfit-rank", "cp.polyfit: the fit may be poorly conditioned");
  endif
  if (! any (covariance))
    return;
  endif
  c = cp.linalg.inv (powers.T * powers) ./ cp.outer (scale, scale);
  if (y.ndim == 2)
    c = c("..., None");
  endif
  if (! strcmp (covariance, "unscaled"))
    if (x.size <= count)
      error ("cp.polyfit: scaling the covariance needs more points than coefficients");
    endif
    c = c .* (residuals ./ (x.size - count));
  endif
  varargout = {c};
endfunction
