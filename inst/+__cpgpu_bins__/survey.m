## [LOW, HIGH, COUNT, WHOLE, SPREAD] = __cpgpu_bins__.survey (X, INSIDE)
##
## Of the elements of the floating column X where INSIDE (X) is true: the least and
## the greatest, which are [] if there are none, how many there are, whether all
## are whole, and their standard deviation.  These are host values, for one wait.

function [low, high, count, whole, spread] = survey (x, inside)
  type = underlyingType (x);
  found = [0, 0, 0, 1, 0];
  if (! isempty (x))
    masked = @(z, other) merge (inside (x), z, cast (other, underlyingType (z)));
    found = {min(masked (x, NaN)), max(masked (x, NaN)), sum(inside (x))};
    if (nargout > 3)
      found{4} = all (masked (x, 0) == round (masked (x, 0)));
      centre = sum (masked (double (x), 0)) / found{3};
      found{5} = sumsq (masked (double (x) - centre, 0)) / max (found{3} - 1, 1);
    endif
    found = cellfun (@double, found, "UniformOutput", false);
    found = [gather([found{:}]), 0, 0];
  endif
  [count, whole, spread] = deal (found(3), found(4), sqrt (found(5)));
  low = cast (found(1)(count > 0), type);
  high = cast (found(2)(count > 0), type);
endfunction
