## Y = cp.random.random_integers (LOW, HIGH, SIZE)
##
## Integers from LOW to HIGH, or from 1 to LOW, with both ends included.  Each
## argument can be given by its name in lower case.
##
## Example:
##   cp.random.random_integers (6, "size", 10)

function y = random_integers (varargin)
  name = "random.random_integers";
  [low, high, asked] = read_keywords (name, varargin, "low", [], "high", [], "size", []);
  if (is_none (high) && ! is_none (low))
    [low, high] = deal (1, low);
  endif
  y = draw_integers (name, {low, high, asked, "endpoint", true});
endfunction
