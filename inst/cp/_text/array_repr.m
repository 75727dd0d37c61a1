## TEXT = cp.array_repr (A, "max_line_width", 75, "precision", 8, "suppress_small", false)
##
## An array as Python's repr shows it, with its dtype and shape where the elements
## do not tell them.
##
## Example:
##   disp (cp.array_repr (int8 ([1 2; 3 4])))

function text = array_repr (a, varargin)
  [width, precision, suppresses] = read_keywords ("array_repr", varargin, "max_line_width", [],
                                                  "precision", [], "suppress_small", []);
  a = cp.asarray (a);
  text = ["array(", cp.array2string(a, width, precision, suppresses, "separator", ", ",
                                    "prefix", "array(", "suffix", ")")];
  is_usual = any (strcmp (a.dtype, {"bool", "int64", "float64", "complex128"}));
  extras = {["shape=", tuple_text(a.shape)], ["dtype=", a.dtype]};
  are_needed = [(a.size == 0 && a.ndim > 1) || a.size > 1000, a.size == 0 || ! is_usual];
  extras = strjoin (extras(are_needed), ", ");
  if (! isempty (extras))
    last_line = numel (text) - max ([0, find(text == "\n")]);
    fits = last_line + numel (extras) + 3 <= [width, 75](1);
    text = [text, ",", merge(fits, " ", ["\n", blanks(6)]), extras];
  endif
  text(end+1) = ")";
endfunction
