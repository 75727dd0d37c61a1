## TEXT = cp.binary_repr (N, "width", WIDTH)
##
## The binary digits of an integer.  With WIDTH there are that many, and a negative
## N is in two's complement.
##
## Example:
##   cp.binary_repr (-3, "width", 8)

function text = binary_repr (number, varargin)
  width = read_keywords ("binary_repr", varargin, "width", []);
  [magnitude, is_negative] = magnitude_of ("binary_repr", number);
  if (is_none (width))
    text = cp.base_repr (number, 2);
    return;
  endif
  width = one_number ("binary_repr", '"width"', width, 0);
  text = regexprep (cp.base_repr (magnitude - is_negative, 2), "^0", "");
  if (numel (text) + is_negative > width)
    error ("cp.binary_repr: the number needs more than %d bits", width);
  endif
  text = [repmat("0", 1, max (width, 1) - numel (text)), text];
  if (is_negative)
    text = char ("0" + "1" - text);
  endif
endfunction
