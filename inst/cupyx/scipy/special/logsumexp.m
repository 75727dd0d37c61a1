## [Y, SIGN] = cupyx.scipy.special.logsumexp (A, "axis", AXIS, "b", B, "keepdims", false,
##                                           "return_sign", false)
##
## log (sum (B .* exp (A))) over the axes AXIS, or over all.  Nothing overflows,
## and a term whose weight is 0 adds nothing.  A negative sum gives NaN, unless
## "return_sign" asks for the logarithm of its magnitude, and its SIGN.
##
## Example:
##   cupyx.scipy.special.logsumexp ([1000 1000; 0 -50], "axis", 1)

function [Y, sign] = logsumexp (A, varargin)
  name = "cupyx.scipy.special.logsumexp";
  if (nargin < 1)
    error ("%s: takes at least 1 argument", name);
  endif
  [axis, B, keepdims, signed] = read_keywords (name, varargin, "axis", [], "b", [],
                                               "keepdims", false, "return_sign", false);
  [keepdims, signed] = read_flags (name, {keepdims, signed}, "keepdims", "return_sign");
  if (nargout > 1 && ! signed)
    error ('%s: the sign needs "return_sign", true', name);
  endif
  [A, B] = floating_terms (A, B);
  axis = reduced_axes (name, A, axis);
  if (A.size == 0)
    Y = cp.full_like (cp.sum (A, axis, [], keepdims), -Inf);
    sign = cp.sign (cp.real (Y));
    return;
  endif

  top = cp.max (cp.real (A), axis, true);
  top = cp.where (cp.isfinite (top), top, false);
  [main, rest] = sums (A - top, B, axis, keepdims);
  top = cp.reshape (top, main.shape);
  total = main + rest;
  if (signed)
    sign = cp.sign (total);
  endif
  if (isreal (total))
    ## Apart from the largest terms, a small rest keeps its digits.
    Y = cp.where (cp.abs (rest) < cp.abs (main), cp.log (cp.abs (main)) + cp.log1p (rest ./ main),
                  cp.log (cp.abs (total))) + top;
    if (! (signed || is_none (B)))
      Y = cp.where (total < 0, NaN, Y);
    endif
  elseif (signed)
    Y = cp.log (cp.abs (total)) + top;
  else
    Y = cp.log (total) + top;
  endif
endfunction

## With one dtype and shape, of at least one axis.
function [A, B] = floating_terms (A, B)
  if (is_none (B))
    A = cp.asarray (A);
    dtype = cp.result_type (A, 0.5);
  else
    dtype = cp.result_type (A, B, 0.5);
    B = cp.asarray (B, "dtype", dtype);
    A = cp.where (B == 0, -Inf, cp.asarray (A, "dtype", dtype));
  endif
  A = cp.astype (A, dtype);
  if (A.ndim == 0)
    A = cp.reshape (A, 1);
  endif
endfunction

## Of the terms whose exponent is 0, and of the others.  The two share a pass.
function [main, rest] = sums (exponents, B, axis, keepdims)
  largest = exponents == 0;
  terms = cp.exp (exponents);
  if (! is_none (B))
    terms = B .* terms;
  endif
  main = cp.sum (cp.where (largest, terms, false), axis, [], keepdims);
  rest = cp.sum (cp.where (largest, false, terms), axis, [], keepdims);
endfunction
