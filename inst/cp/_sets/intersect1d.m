## [VALUES, IA, IB] = cp.intersect1d (A, B, "assume_unique", false, "return_indices", false)
##
## The different elements that are in both, sorted.  With "return_indices", also
## where each first occurs in cp.ravel (A) and cp.ravel (B).
##
## Example:
##   cp.intersect1d ([1 3 4 3], [3 1 2])

function [values, in_a, in_b] = intersect1d (a, b, varargin)
  [are_unique, with_places] = read_flags ("intersect1d", varargin, "assume_unique",
                                          "return_indices");
  [a, b] = deal (cp.ravel (as_operand (a)), cp.ravel (as_operand (b)));
  with_places |= nargout > 1;
  if (are_unique)
    [from_a, from_b] = deal (iota (a.size), iota (b.size));
  elseif (with_places)
    [a, from_a] = cp.unique (a, "return_index", true);
    [b, from_b] = cp.unique (b, "return_index", true);
  else
    [a, b] = deal (cp.unique (a), cp.unique (b));
  endif
  both = cp.concatenate ({a, b});
  if (with_places)
    order = cp.argsort (both);
    both = both(order);
  else
    both = cp.sort (both);
  endif
  pairs = cp.flatnonzero (both("1:") == both(":-1"));
  values = both(pairs);
  if (with_places)
    from = cp.concatenate ({from_a, from_b})(order);
    [in_a, in_b] = deal (from(pairs), from(pairs + 1));
  endif
endfunction
