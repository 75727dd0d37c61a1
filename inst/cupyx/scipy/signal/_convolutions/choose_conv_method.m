## METHOD = cupyx.scipy.signal.choose_conv_method (IN1, IN2, ...)
## [METHOD, TIMES] = cupyx.scipy.signal.choose_conv_method (IN1, IN2, "measure", true, ...)
##
## "direct" or "fft": the "method" that SciPy would choose for a convolution of these
## arrays. The keywords are "mode" and "measure". With "measure", both are timed on
## this device instead, and TIMES has their seconds. The "method" "auto" does not go
## by this, and is seldom slower than either.
##
## Example:
##   cupyx.scipy.signal.choose_conv_method (ones (1, 100), ones (1, 5))

function [METHOD, TIMES] = choose_conv_method (IN1, IN2, varargin)
  caller = "cupyx.scipy.signal.choose_conv_method";
  [mode, measures] = read_keywords (caller, varargin, "mode", "full", "measure", false);
  [a, v] = convolved_operands (caller, IN1, IN2, mode);
  if (signal_flag (caller, "measure", measures))
    for method = {"fft", "direct"}
      TIMES.(method{1}) = seconds_for (a, v, {mode, method{1}});
    endfor
    METHOD = merge (TIMES.fft < TIMES.direct, "fft", "direct");
  elseif (nargout > 1)
    error ('%s: a second output needs "measure"', caller);
  else
    METHOD = merge (is_transform_cheaper (a.shape, v.shape, mode) && can_round (a, v), "fft",
                    "direct");
  endif
endfunction

## The least of a few runs, of which the first may compile.  Reading an element makes it run.
function least = seconds_for (a, v, options)
  least = Inf;
  for run = 1:3
    start = tic ();
    gather (cp.any (general_convolution ("convolve", a, v, options)));
    least = min (least, toc (start));
  endfor
endfunction

## Whether whole numbers come back whole from a transform.
function tf = can_round (a, v)
  kinds = [a.dtype(1), v.dtype(1)];
  largest = @(x) gather (cp.max (cp.abs (cp.astype (x, "complex128"))));
  tf = any (kinds != "b") && (! any (kinds == "i" | kinds == "u")
                              || largest (a) * largest (v) * min (a.size, v.size) < 2 ^ 52);
endfunction

## By SciPy's measured costs: seconds for an operation of a transform and for a term of a sum, and
## the head start of the sums.
function tf = is_transform_cheaper (first, second, mode)
  [n, m, whole] = deal (prod (first), prod (second), prod (first + second - 1));
  k = find (mode(1) == "fvs");
  valid = min (n, m) * prod (abs (first - second) + 1);
  if (isscalar (first))
    terms = [n * m, valid, n * m - (n >= m) * floor(m / 2) * ceil(m / 2)](k);
    costs = [1.7649070e-9,  2.1414831e-10, 1e-3
             1.89095737e-9, 2.1364985e-10, 1e-3
             3.2646654e-9,  2.8478277e-10, 1e-3
             3.21635404e-9, 1.1773253e-8,  1e-5](k + (k == 3 && m > n), :);
  else
    terms = [min(n, m) * whole, valid, n * m](k);
    costs = [1.99817e-9, 1.66174e-8, 1e-4
             1.85927e-9, 2.11242e-8, 1e-4
             2.04735e-9, 1.55367e-8, 1e-4](k, :);
  endif
  tf = n * m > 0 && costs(1) * 3 * whole * log (whole) + costs(3) < costs(2) * terms;
endfunction
