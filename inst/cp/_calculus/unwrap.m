## B = cp.unwrap (P, "discont", JUMP, "axis", -1, "period", 2 * pi)
##
## P with multiples of the period added, so that no step along the axis is larger
## than JUMP, which is at least half the period.
##
## Example:
##   cp.unwrap ([0 3 6.5 0.5])

function b = unwrap (p, varargin)
  [jump, axis, period] = read_keywords ("unwrap", varargin, "discont", [], "axis", -1,
                                        "period", 2 * pi);
  [p, axis] = one_axis ("unwrap", with_rank ("unwrap", p, 1), axis);
  period = gather (period);
  if (! (isscalar (period) && isreal (period) && ! ischar (period)))
    error ('cp.unwrap: "period" must be a real number');
  endif
  period = double (period);
  if (is_none (jump))
    jump = period / 2;
  endif
  steps = cp.diff (p, "axis", axis);
  dtype = cp.result_type (steps, period);
  half = merge (any (dtype(1) == "ui"), floor (period / 2), period / 2);
  wrapped = cp.remainder (steps - -half, period) + -half;
  if (2 * half == period)
    wrapped = cp.where (wrapped == -half & steps > 0, half, wrapped);
  endif
  corrections = cp.where (cp.abs (steps) < jump, 0, wrapped - steps);
  rest = index_along (p, axis, "1:") + cp.cumsum (corrections, axis);
  b = cp.concatenate ({index_along(p, axis, ":1"), rest}, axis, dtype, "casting", "unsafe");
endfunction
