## VALUES = cp.setxor1d (A, B, "assume_unique", false)
##
## The different elements that are in just one of A and B, sorted.
##
## Example:
##   cp.setxor1d ([1 3 4 3], [3 2])

function values = setxor1d (a, b, varargin)
  if (! read_flags ("setxor1d", varargin, "assume_unique"))
    [a, b] = deal (cp.unique (as_operand (a)), cp.unique (as_operand (b)));
  endif
  values = cp.sort (cp.concatenate ({a, b}, []));
  if (values.size > 0)
    changes = cp.concatenate ({true, values("1:") != values(":-1"), true}, []);
    values = values(changes("1:") & changes(":-1"));
  endif
endfunction
