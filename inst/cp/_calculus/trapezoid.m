## S = cp.trapezoid (Y, "x", X, "dx", 1, "axis", -1)
##
## The integral of Y along an axis by the trapezoidal rule, at the coordinates X or
## in steps of "dx".
##
## Example:
##   cp.trapezoid ([1 2 4], "dx", 0.5)

function s = trapezoid (y, varargin)
  [x, step, axis] = read_keywords ("trapezoid", varargin, "x", [], "dx", 1, "axis", -1);
  [y, along] = one_axis ("trapezoid", with_rank ("trapezoid", y, 1), axis);
  if (! is_none (x) && cp.ndim (x) == 1)
    step = along_axis (cp.diff (x), along, y.ndim);
  elseif (! is_none (x))
    step = cp.diff (x, "axis", axis);
  elseif (isgpuarray (step) || ! isscalar (step))
    step = cp.asarray (step);
  endif
  sums = index_along (y, along, "1:") + index_along (y, along, ":-1");
  ## Python's step is a float, even if it is whole.
  sums = cp.astype (sums, cp.result_type (sums, step, merge (isgpuarray (step), false, 0.5)));
  s = cp.sum (step .* sums ./ 2, axis);
endfunction
