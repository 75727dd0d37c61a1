## Y = cp.interp (X, XP, FP, "left", LEFT, "right", RIGHT, "period", PERIOD)
##
## The values at X of the straight lines through the points (XP, FP), where XP
## rises.  Beyond the ends they are LEFT and RIGHT, or the end values.  With a
## PERIOD, X and XP wrap round, and XP need not be sorted.
##
## Example:
##   cp.interp ([0 1.5 9], [1 2], [10 20])

function y = interp (x, xp, fp, varargin)
  [left, right, period] = read_keywords ("interp", varargin, "left", [], "right", [],
                                         "period", []);
  if (iscomplex (x) || iscomplex (xp))
    error ("cp.interp: X and XP must be real");
  endif
  x = cp.astype (x, "float64");
  xp = cp.astype (with_rank ("interp", xp, 1, 1), "float64");
  fp = cp.astype (with_rank ("interp", fp, 1, 1),
                  merge (iscomplex (fp), "complex128", "float64"));
  if (xp.size != fp.size || xp.size == 0)
    error ("cp.interp: XP and FP must have the same length, and not be empty");
  endif
  if (! is_none (period))
    [x, xp, fp] = unrolled (x, xp, fp, cp.abs (period));
  endif

  y = __cpgpu_interp__ (x, xp, fp);
  if (! is_none (left))
    y = cp.where (x < xp(0), cp.asarray (left, "dtype", y.dtype), y);
  endif
  if (! is_none (right))
    y = cp.where (x > xp(-1), cp.asarray (right, "dtype", y.dtype), y);
  endif
endfunction

function [x, xp, fp] = unrolled (x, xp, fp, period)
  if (period == 0)
    error ('cp.interp: "period" must not be zero');
  endif
  x = cp.remainder (x, period);
  xp = cp.remainder (xp, period);
  order = cp.argsort (xp);
  xp = cp.hstack ({xp(order(-1)) - period, xp(order), xp(order(0)) + period});
  fp = fp(cp.pad (order, 1, "wrap"));
endfunction
