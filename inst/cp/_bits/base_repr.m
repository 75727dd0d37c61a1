## TEXT = cp.base_repr (N, "base", 2, "padding", 0)
##
## The digits of an integer in a base from 2 to 36, after "padding" zeros.
##
## Example:
##   cp.base_repr (255, 16)

function text = base_repr (number, varargin)
  [base, padding] = read_keywords ("base_repr", varargin, "base", 2, "padding", 0);
  [left, is_negative] = magnitude_of ("base_repr", number);
  base = uint64 (one_number ("base_repr", '"base"', base, 2));
  if (base > 36)
    error ('cp.base_repr: "base" must be at most 36');
  endif
  text = "";
  while (left > 0)
    digit = mod (left, base);
    text = [["0":"9", "A":"Z"](digit + 1), text];
    left = (left - digit) / base;
  endwhile
  padding = max (one_number ("base_repr", '"padding"', padding), isempty (text));
  text = [repmat("-", 1, is_negative), repmat("0", 1, padding), text];
endfunction
